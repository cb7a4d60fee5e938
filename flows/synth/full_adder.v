// Maps the adders of a compressor tree to the library's full adder, which ABC cannot use.
// Bits with a constant input are left to ABC. The macros name the cell and its pins.
(* techmap_celltype = "$fa" *)
module full_adder_map (A, B, C, X, Y);
  parameter WIDTH = 1;
  parameter _TECHMAP_CONSTMSK_A_ = 0;
  parameter _TECHMAP_CONSTMSK_B_ = 0;
  parameter _TECHMAP_CONSTMSK_C_ = 0;
  localparam [WIDTH-1:0] CONSTANT = _TECHMAP_CONSTMSK_A_ | _TECHMAP_CONSTMSK_B_ | _TECHMAP_CONSTMSK_C_;

  input [WIDTH-1:0] A, B, C;
  output [WIDTH-1:0] X, Y;

  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) begin : bits
    if (CONSTANT[i]) begin
      assign Y[i] = A[i] ^ B[i] ^ C[i];
      assign X[i] = (A[i] & B[i]) | (C[i] & (A[i] ^ B[i]));
    end else begin
      `CELL adder (.`IN0(A[i]), .`IN1(B[i]), .`IN2(C[i]), .`SUM(Y[i]), .`CARRY(X[i]));
    end
  end
endmodule
