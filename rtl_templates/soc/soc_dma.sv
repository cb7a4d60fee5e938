// Moves words between RAM and a unit, one a cycle while both grant.
//
//   0x0  write  RAM address
//   0x4  write  unit address
//   0x8  write  queues a transfer. Bit 31: keep the unit address still; 30: from the unit; 21:0: words
//   any  read   1 while a transfer runs or is queued
//
// One transfer waits in these registers while another runs; a write stalls until they are free.
// A word is read in one cycle, arrives in the next and is written in the third.
module soc_dma (
    input  logic clk_i,
    input  logic rst_ni,
    output logic irq_o,   // high while idle

    input  logic        req_i,
    output logic        gnt_o,
    input  logic [ 3:2] addr_i,
    input  logic        we_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic        ram_req_o,
    input  logic        ram_gnt_i,
    output logic [23:2] ram_addr_o,
    output logic        ram_we_o,
    input  logic        ram_rvalid_i,
    input  logic [31:0] ram_rdata_i,

    output logic        unit_req_o,
    input  logic        unit_gnt_i,
    output logic [19:2] unit_addr_o,
    output logic        unit_we_o,
    input  logic        unit_rvalid_i,
    input  logic [31:0] unit_rdata_i,

    output logic [31:0] wdata_o
);

  localparam int Depth = 3;

  typedef struct packed {
    logic        fixed;
    logic        from_unit;
    logic [21:0] words;
    logic [19:2] unit_addr;
    logic [23:2] ram_addr;
  } transfer_t;

  transfer_t queued_q, running_q;
  logic is_queued_q, reading_q, running, launches, written;
  logic [1:0] unwritten_q, unanswered_q;  // words read but not yet written; writes without a response

  assign running  = reading_q || unwritten_q != '0 || unanswered_q != '0;
  assign launches = is_queued_q && !running;
  assign irq_o    = !is_queued_q && !running;
  assign rdata_o  = 32'(!irq_o);
  assign gnt_o    = !(we_i && is_queued_q);
  assign written  = req_i && we_i && !is_queued_q;

  logic read_req, write_req, reads, writes, arrives, answered, empty, unused_full;
  assign read_req  = reading_q && unwritten_q != 2'(Depth);
  assign write_req = !empty && unanswered_q != 2'(Depth);
  assign reads     = read_req && (running_q.from_unit ? unit_gnt_i : ram_gnt_i);
  assign writes    = write_req && (running_q.from_unit ? ram_gnt_i : unit_gnt_i);
  assign arrives   = running_q.from_unit ? unit_rvalid_i : ram_rvalid_i;
  assign answered  = running_q.from_unit ? ram_rvalid_i : unit_rvalid_i;

  assign ram_req_o   = running_q.from_unit ? write_req : read_req;
  assign ram_addr_o  = running_q.ram_addr;
  assign ram_we_o    = running_q.from_unit;
  assign unit_req_o  = running_q.from_unit ? read_req : write_req;
  assign unit_addr_o = running_q.unit_addr;
  assign unit_we_o   = !running_q.from_unit;

  soc_fifo #(
      .Width(32),
      .Depth(Depth)
  ) u_words (
      .clk_i,
      .rst_ni,
      .push_i (arrives),
      .data_i (running_q.from_unit ? unit_rdata_i : ram_rdata_i),
      .pop_i  (writes),
      .data_o (wdata_o),
      .empty_o(empty),
      .full_o (unused_full)
  );

  always_ff @(posedge clk_i) begin
    if (written && addr_i == 2'd0) queued_q.ram_addr <= wdata_i[23:2];
    if (written && addr_i == 2'd1) queued_q.unit_addr <= wdata_i[19:2];
    if (written && addr_i == 2'd2) begin
      queued_q.fixed     <= wdata_i[31];
      queued_q.from_unit <= wdata_i[30];
      queued_q.words     <= wdata_i[21:0];
    end

    if (launches) begin
      running_q <= queued_q;
    end else begin
      if (reads) running_q.words <= running_q.words - 1'b1;
      if (ram_req_o && ram_gnt_i) running_q.ram_addr <= running_q.ram_addr + 1'b1;
      if (unit_req_o && unit_gnt_i && !running_q.fixed) begin
        running_q.unit_addr[15:2] <= running_q.unit_addr[15:2] + 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o     <= 1'b0;
      is_queued_q  <= 1'b0;
      reading_q    <= 1'b0;
      unwritten_q  <= '0;
      unanswered_q <= '0;
    end else begin
      rvalid_o     <= req_i && gnt_o;
      is_queued_q  <= (written && addr_i == 2'd2) || (is_queued_q && !launches);
      unwritten_q  <= unwritten_q + 2'(reads) - 2'(writes);
      unanswered_q <= unanswered_q + 2'(writes) - 2'(answered);
      if (launches) reading_q <= queued_q.words != '0;
      else if (reads) reading_q <= running_q.words != 22'd1;
    end
  end

  logic unused_wdata;
  assign unused_wdata = ^wdata_i[29:24];

endmodule
