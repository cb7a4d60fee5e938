// Keccak-f[1600] as an OBI slave. Registers are whole words: be_i is ignored.
//
//   0x000-0x0c4  STATE    50 words. An access waits while a permutation runs.
//   0x100        CONTROL  write: bit 0 starts, bit 1 starts when the last STATE word is next
//                         written, bit 2 enables irq_o. A start while busy is ignored.
//   0x104        STATUS   read: bit 0 done, bit 1 busy. A start or a write here clears done.
//
// Buffers counts the 1,600-bit registers besides the state:
//   0  the bus reads and writes the state itself
//   1  a register file feeds the state 1,600 bits wide
//   2  lanes stream between that register file and a buffer beside the state
module keccak_bus
  import keccak_pkg::*;
#(
    parameter int RoundsPerCycle = 1,
    parameter int Buffers = 0
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    output logic        busy_o,
    output logic        irq_o,
    input  logic        req_i,
    output logic        gnt_o,
    input  logic [15:0] addr_i,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o
);

  logic unused_inputs;
  assign unused_inputs = ^{be_i, addr_i[15:9], addr_i[1:0]};

  logic control_page, odd_word, occupied, write, write_state, write_control, write_status;
  logic [1:0] write_halves;
  index_t index;

  assign {control_page, index, odd_word} = addr_i[8:2];
  assign gnt_o = control_page || !occupied;
  assign write = req_i && gnt_o && we_i;
  assign write_state = write && !control_page;
  assign write_control = write && control_page && !odd_word;
  assign write_status = write && control_page && odd_word;
  assign write_halves = {write_state && odd_word, write_state && !odd_word};

  logic loaded, launch, last;
  logic armed_q, irq_enable_q, start_q, done_q;

  assign loaded = write_halves[1] && index == index_t'(Lanes - 1);
  assign launch = (write_control && wdata_i[0] && !occupied) || (armed_q && loaded);
  assign occupied = start_q || busy_o;
  assign irq_o = done_q && irq_enable_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o     <= 1'b0;
      armed_q      <= 1'b0;
      irq_enable_q <= 1'b0;
      start_q      <= 1'b0;
      done_q       <= 1'b0;
    end else begin
      rvalid_o <= req_i && gnt_o;
      if (write_control) irq_enable_q <= wdata_i[2];
      armed_q <= !launch && (write_control ? wdata_i[1] : armed_q);
      start_q <= launch;
      done_q  <= last || (done_q && !launch && !write_status);
    end
  end

  lane_t lane;

  always_ff @(posedge clk_i) begin
    if (req_i) begin
      if (control_page) rdata_o <= {30'b0, occupied, done_q};
      else rdata_o <= odd_word ? lane[63:32] : lane[31:0];
    end
  end

  if (Buffers == 2) begin : gen_streamed
    index_t core_index;
    logic core_write;
    lane_t core_lane;
    state_t unused_state;

    keccak_register_file #(
        .WideLoad(1'b0)
    ) u_register_file (
        .clk_i,
        .index_i(busy_o ? core_index : index),
        .write_i(busy_o ? {2{core_write}} : write_halves),
        .lane_i (busy_o ? core_lane : {2{wdata_i}}),
        .lane_o (lane),
        .load_i (1'b0),
        .state_i('0),
        .state_o(unused_state)
    );

    keccak_buffered_core #(
        .RoundsPerCycle(RoundsPerCycle)
    ) u_core (
        .clk_i,
        .rst_ni,
        .start_i(start_q),
        .busy_o,
        .last_o (last),
        .index_o(core_index),
        .lane_i (lane),
        .write_o(core_write),
        .lane_o (core_lane)
    );
  end else begin : gen_wide
    state_t stored, result;

    keccak_register_file u_register_file (
        .clk_i,
        .index_i(index),
        .write_i(write_halves),
        .lane_i ({2{wdata_i}}),
        .lane_o (lane),
        .load_i (Buffers == 0 ? busy_o : last),
        .state_i(result),
        .state_o(stored)
    );

    if (Buffers == 1) begin : gen_copied
      keccak_wide_core #(
          .RoundsPerCycle(RoundsPerCycle)
      ) u_core (
          .clk_i,
          .rst_ni,
          .start_i(start_q),
          .busy_o,
          .last_o (last),
          .state_i(stored),
          .state_o(result)
      );
    end else begin : gen_in_place
      keccak_rounds #(
          .RoundsPerCycle(RoundsPerCycle)
      ) u_rounds (
          .clk_i,
          .rst_ni,
          .start_i  (start_q),
          .running_o(busy_o),
          .last_o   (last),
          .state_i  (stored),
          .state_o  (result)
      );
    end
  end

endmodule
