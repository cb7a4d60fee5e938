// Presents CV-X-IF instructions to the units that claim them, once they are committed.
//
//   cycle 0, decode      the instruction and its operands are captured
//   cycle 1, execute     the core commits or kills it; the unit runs, for as long as it needs
//   cycle 2, write-back  the result is handed over from a register
//
// The stages overlap, so independent one-cycle instructions go at one a cycle. The core is in order
// and issues only into a free execute stage, so instruction ids are not needed.
module soc_xif_adapter #(
    parameter int Units    = 1,
    parameter int Operands = 2,
    parameter int Claims   = 1,
    // One entry for each claim: its opcode, a mask of funct3 values, whether it writes rd, its unit.
    parameter logic [Claims-1:0][6:0]       Opcode = '0,
    parameter logic [Claims-1:0][7:0]       Funct3 = '0,
    parameter logic [Claims-1:0]            Writes = '0,
    parameter logic [Claims-1:0][Units-1:0] Owner  = '0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic             issue_valid_i,
    output logic             issue_ready_o,
    input  logic [31:0]      issue_instr_i,
    input  logic [2:0][31:0] issue_rs_i,
    output logic             issue_accept_o,
    output logic             issue_writes_o,
    input  logic             commit_valid_i,
    input  logic             commit_kill_i,
    output logic             result_valid_o,
    input  logic             result_ready_i,
    output logic [31:0]      result_data_o,

    output logic [Units-1:0]       x_valid_o,
    output logic [31:0]            x_instr_o,
    output logic [2:0][31:0]       x_rs_o,
    input  logic [Units-1:0]       x_ready_i,
    input  logic [Units-1:0][31:0] x_result_i
);

  logic [Units-1:0] claimed_by;
  always_comb begin
    claimed_by     = '0;
    issue_writes_o = 1'b0;
    for (int i = 0; i < Claims; i++) begin
      if (issue_instr_i[6:0] == Opcode[i] && Funct3[i][issue_instr_i[14:12]]) begin
        claimed_by     = Owner[i];
        issue_writes_o = Writes[i];
      end
    end
  end

  logic [Units-1:0] held_for_q;
  logic committed_q, committed, killed, finishes, captures;
  // Once the held instruction is committed, a verdict is for a later one that was turned down.
  assign committed = committed_q || (commit_valid_i && !commit_kill_i);
  assign killed    = !committed_q && commit_valid_i && commit_kill_i;
  assign x_valid_o = committed ? held_for_q : '0;
  assign finishes  = |(x_valid_o & x_ready_i);

  // The core also offers its CSR instructions, which must not wait.
  assign issue_accept_o = |claimed_by;
  assign issue_ready_o  = !issue_accept_o || held_for_q == '0 || finishes;
  assign captures       = issue_valid_i && issue_ready_o && issue_accept_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      held_for_q     <= '0;
      committed_q    <= 1'b0;
      result_valid_o <= 1'b0;
    end else begin
      if (captures) held_for_q <= claimed_by;
      else if (finishes || killed) held_for_q <= '0;
      committed_q    <= |x_valid_o && !finishes;
      result_valid_o <= finishes || (result_valid_o && !result_ready_i);
    end
  end

  logic [31:0] result;
  always_comb begin
    result = x_result_i[0];
    for (int i = 1; i < Units; i++) begin
      if (held_for_q[i]) result = x_result_i[i];
    end
  end

  logic [Operands-1:0][31:0] rs_q;
  assign x_rs_o = 96'(rs_q);

  always_ff @(posedge clk_i) begin
    if (captures) begin
      x_instr_o <= issue_instr_i;
      rs_q      <= issue_rs_i[Operands-1:0];
    end
    if (finishes) result_data_o <= result;
  end

  logic unused_rs3;
  assign unused_rs3 = ^issue_rs_i[2];

endmodule
