// A first-in first-out buffer whose flags come straight from registers.
module stream_fifo #(
    parameter int Width = 32,
    parameter int Depth = 2    // at least 2
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic             push_i,   // only while ready_o
    input  logic [Width-1:0] data_i,
    output logic             ready_o,
    input  logic             pop_i,    // only while valid_o
    output logic [Width-1:0] data_o,
    output logic             valid_o
);

  typedef logic [$clog2(Depth)-1:0] index_t;

  logic [Depth-1:0][Width-1:0] entries_q;
  index_t head_q, tail_q;

  function automatic index_t next(index_t index);
    return index == index_t'(Depth - 1) ? '0 : index + 1'b1;
  endfunction

  for (genvar i = 0; i < Depth; i++) begin : gen_entry
    always_ff @(posedge clk_i) begin
      if (push_i && tail_q == index_t'(i)) entries_q[i] <= data_i;
    end
  end

  always_comb begin
    data_o = entries_q[0];
    for (int i = 1; i < Depth; i++) begin
      if (head_q == index_t'(i)) data_o = entries_q[i];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      head_q  <= '0;
      tail_q  <= '0;
      ready_o <= 1'b1;
      valid_o <= 1'b0;
    end else begin
      if (push_i) tail_q <= next(tail_q);
      if (pop_i) head_q <= next(head_q);
      if (push_i != pop_i) begin
        ready_o <= pop_i || next(tail_q) != head_q;
        valid_o <= push_i || next(head_q) != tail_q;
      end
    end
  end

endmodule
