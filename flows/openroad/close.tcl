# Repairs timing toward one clock, and at effort groute routes the result globally.
source [file join $flow common.tcl]
source [file join $flow floorplan.tcl]

# Only the worst path is worked on, wherever it moves to. That is what sets the clock, and visiting
# every endpoint takes minutes where thousands are nearly critical.
proc repair_setup {} {
  repair_timing -setup -repair_tns 0 -max_passes 250 -skip_last_gasp -verbose
}

load_database
if {$effort eq "synth"} {
  ignore_wires
  estimate_parasitics -placement
  repair_setup
} else {
  set_wire_models
  estimate_parasitics -placement
  if {$effort eq "groute"} propagate_clock
  repair_setup
  if {$effort eq "groute"} {
    repair_timing -hold -hold_margin [dict get $electrical hold_margin_ns] -allow_setup_violations
  }
  legalise
  connect_power
  emit_wire_demand
  estimate_parasitics -placement
}

if {$effort eq "groute"} {
  write_db $step/placed.odb
  set_routing_resources
  global_route -congestion_iterations 12 -allow_congestion -verbose
  emit tile_um [microns [[ord::get_db_block] getGCellTileSize]]
  estimate_parasitics -global_routing -spef_file $step/design.spef
  propagate_clock
}
write_results
