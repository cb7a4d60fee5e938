// Turns OBI transfers into AXI4-Lite ones. A request must stay as it is until its grant.
// AXI does not order reads against writes, so one kind drains before the other starts.
module soc_obi_to_axi4lite (
    input logic clk_i,
    input logic rst_ni,

    input  logic        req_i,
    output logic        gnt_o,
    input  logic [15:0] addr_i,
    input  logic        we_i,
    input  logic [ 3:0] be_i,
    input  logic [31:0] wdata_i,
    output logic        rvalid_o,
    output logic [31:0] rdata_o,

    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [15:0] m_axi_awaddr,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    output logic [31:0] m_axi_wdata,
    output logic [ 3:0] m_axi_wstrb,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,
    input  logic [ 1:0] m_axi_bresp,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    output logic [15:0] m_axi_araddr,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,
    input  logic [31:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp
);

  logic [1:0] owed_q;
  logic writing_q, address_sent_q, data_sent_q, allowed, address_sent, data_sent;

  assign allowed       = owed_q == '0 || (we_i == writing_q && owed_q != '1);
  assign m_axi_awvalid = req_i && allowed && we_i && !address_sent_q;
  assign m_axi_wvalid  = req_i && allowed && we_i && !data_sent_q;
  assign m_axi_arvalid = req_i && allowed && !we_i;
  assign address_sent  = address_sent_q || m_axi_awready;
  assign data_sent     = data_sent_q || m_axi_wready;
  assign gnt_o         = allowed && (we_i ? address_sent && data_sent : m_axi_arready);

  assign m_axi_awaddr = addr_i;
  assign m_axi_araddr = addr_i;
  assign m_axi_wdata  = wdata_i;
  assign m_axi_wstrb  = be_i;
  assign m_axi_bready = 1'b1;
  assign m_axi_rready = 1'b1;
  assign rvalid_o     = m_axi_bvalid || m_axi_rvalid;
  assign rdata_o      = m_axi_rdata;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      owed_q         <= '0;
      writing_q      <= 1'b0;
      address_sent_q <= 1'b0;
      data_sent_q    <= 1'b0;
    end else begin
      owed_q <= owed_q + 2'(req_i && gnt_o) - 2'(rvalid_o);
      if (req_i && gnt_o) writing_q <= we_i;
      if (req_i && allowed && we_i) begin
        address_sent_q <= address_sent && !gnt_o;
        data_sent_q    <= data_sent && !gnt_o;
      end
    end
  end

  // The SoC's bus has no error response.
  logic unused_resp;
  assign unused_resp = ^{m_axi_bresp, m_axi_rresp};

endmodule
