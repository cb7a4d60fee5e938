# All that does not depend on the clock: floorplan, placement, buffering and the clock tree.
source [file join $flow common.tcl]
source [file join $flow floorplan.tcl]
source [file join $flow fanout.tcl]

proc place_globally {args} {
  # Just above the utilisation, so that the cells spread over the whole core and its tracks.
  global_placement -density [expr {min(0.99, [rsz::utilization] * 1.05 + 0.01)}] {*}$args
}

proc place_ports {args} {
  lassign [layout pin_layers] horizontal vertical
  place_pins -hor_layers $horizontal -ver_layers $vertical {*}$args
}

load_netlist
make_floorplan $utilisation
set_wire_models
set_routing_resources

if {$seed == 1} {
  place_globally -skip_io -overflow 0.3
  place_ports
} else {
  # Pins in a seeded order pull the first placement another way. They are then placed as usual.
  place_ports -random -random_seed $seed
  place_globally -overflow 0.3
  foreach port [[ord::get_db_block] getBTerms] {
    if {![$port isSpecial]} { foreach pin [$port getBPins] { odb::dbBPin_destroy $pin } }
  }
  place_ports
}
place_globally
emit_wire_demand

build_buffer_trees
repair_slews
legalise

if {$effort ne "place" && [llength [all_registers]]} {
  clock_tree_synthesis -buf_list [layout clock_buffers] -root_buf [lindex [layout clock_buffers] end] \
    -sink_clustering_enable -sink_clustering_size 20 -dont_use_dummy_load -repair_clock_nets -apply_ndr none
  legalise
}
estimate_parasitics -placement
if {$effort ne "place"} propagate_clock
measure_timing "" $step/timing.rpt
write_db $step/design.odb
