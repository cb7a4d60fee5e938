// Steers one OBI master, with at most three transfers in flight, to one of several slaves.
// It changes slave only when no response is owed, which keeps the responses in order.
module soc_decoder #(
    parameter int                     Slaves = 1,
    parameter logic [Slaves-1:0][3:0] Slot   = '0   // any other slot reaches slave 0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic [ 3:0] slot_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic [Slaves-1:0]       req_o,
    input  logic [Slaves-1:0]       gnt_i,
    input  logic [Slaves-1:0]       rvalid_i,
    input  logic [Slaves-1:0][31:0] rdata_i
);

  logic [Slaves-1:0] wanted, current_q;
  logic [1:0] owed_q;
  logic allowed;

  always_comb begin
    wanted  = Slaves'(1);
    rdata_o = rdata_i[0];
    for (int i = 1; i < Slaves; i++) begin
      if (slot_i == Slot[i]) wanted = Slaves'(1) << i;
      if (current_q[i]) rdata_o = rdata_i[i];
    end
  end

  assign allowed  = owed_q == '0 || wanted == current_q;
  assign req_o    = req_i && allowed ? wanted : '0;
  assign gnt_o    = allowed && |(gnt_i & wanted);
  assign rvalid_o = |rvalid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      current_q <= Slaves'(1);
      owed_q    <= '0;
    end else begin
      if (req_i && gnt_o) current_q <= wanted;
      owed_q <= owed_q + 2'(req_i && gnt_o) - 2'(rvalid_o);
    end
  end

endmodule
