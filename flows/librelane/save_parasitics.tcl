# Sourced inside LibreLane's timing steps. Global routes are in no file that another OpenROAD could time,
# so this saves their parasitics for measure.tcl. It changes nothing in the design.
if {[grt::have_routes]} {
  estimate_parasitics -global_routing -spef_file $::env(STEP_DIR)/estimated.spef
}
