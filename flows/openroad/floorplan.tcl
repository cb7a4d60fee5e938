# A die for the wanted utilisation, with tracks, taps and a power grid.

proc tech_layer {name} {
  set layer [[ord::get_db_tech] findLayer $name]
  if {$layer eq "NULL"} { error "the technology LEF has no layer $name" }
  return $layer
}

# A small block's die is set by its pins, or by the room that one pair of power straps needs.
proc least_side {} {
  set pitch [tcl::mathfunc::max {*}[lmap name [layout pin_layers] { microns [[tech_layer $name] getPitch] }]]
  set side [expr {[llength [[ord::get_db_block] getBTerms]] * $pitch * 2.5 / 4}]
  foreach strap [layout power straps] { set side [expr {max($side, 12 * [dict get $strap width_um])}] }
  return $side
}

proc find_site {} {
  foreach library [[ord::get_db] getLibs] {
    if {[set site [$library findSite [layout site]]] ne "NULL"} { return $site }
  }
  error "the LEF files have no site [layout site]"
}

# Along one side, in whole sites: where the core starts and ends, and where the die ends.
proc span {length site} {
  set margin [expr {ceil([layout margin_um] / $site) * $site}]
  set end [expr {$margin + ceil($length / $site) * $site}]
  lmap position [list $margin $end [expr {$end + $margin}]] { format %.4f $position }
}

proc make_floorplan {utilisation} {
  set cell_area [expr {[rsz::design_area] * 1e12}]
  set width [expr {max([least_side], sqrt($cell_area / $utilisation / [layout aspect_ratio]))}]
  set height [expr {max([least_side], $cell_area / $utilisation / $width)}]
  set site [find_site]
  lassign [span $width [microns [$site getWidth]]] left right die_width
  lassign [span $height [microns [$site getHeight]]] bottom top die_height
  initialize_floorplan -site [layout site] -die_area [list 0 0 $die_width $die_height] \
    -core_area [list $left $bottom $right $top]
  set core [[ord::get_db_block] getCoreArea]
  emit utilisation [expr {$cell_area / [area_of $core]}]
  make_layer_tracks
  if {[layout tap_cell] ne ""} {
    tapcell -tapcell_master [layout tap_cell] -distance [layout tap_distance_um]
  }
  make_power_grid [microns [expr {min([$core dx], [$core dy])}]]
}

proc make_layer_tracks {} {
  foreach layer [layout layers] {
    dict with layer {}
    if {$pitch_um eq ""} {
      make_tracks $name
    } else {
      lassign $pitch_um x y
      make_tracks $name -x_pitch $x -y_pitch $y -x_offset [expr {$x / 2}] -y_offset [expr {$y / 2}]
    }
  }
}

proc connect_power {} {
  foreach pin [layout power power_pins] { add_global_connection -net VDD -pin_pattern ^$pin$ -power }
  foreach pin [layout power ground_pins] { add_global_connection -net VSS -pin_pattern ^$pin$ -ground }
  global_connect
}

proc make_power_grid {core_side} {
  connect_power
  set straps [layout power straps]
  set below [layout power rail_layer]
  set_voltage_domain -power VDD -ground VSS
  define_pdn_grid -name grid -pins [dict get [lindex $straps end] layer]
  add_pdn_stripe -layer $below -width [layout power rail_width_um] -followpins
  foreach strap $straps {
    dict with strap {}
    set pitch [expr {min($pitch_um, floor($core_side))}]
    add_pdn_stripe -layer $layer -width $width_um -pitch $pitch -offset [format %.1f [expr {$pitch / 4}]]
    add_pdn_connect -layers [list $below $layer]
    set below $layer
  }
  pdngen
}

# Placed wire length over the length of the tracks that global routing may use.
proc emit_wire_demand {} {
  set block [ord::get_db_block]
  lassign [lmap name [layout signal_layers] { [tech_layer $name] getRoutingLevel }] lowest highest
  set supply 0
  foreach layer [layout layers] {
    dict with layer {}
    set level [[tech_layer $name] getRoutingLevel]
    if {$level < $lowest || $level > $highest} continue
    set tracks [expr {(1 - $adjustment) / [microns [[tech_layer $name] getPitch]]}]
    set supply [expr {$supply + $tracks * [area_of [$block getDieArea]]}]
  }
  set length 0
  foreach net [$block getNets] {
    if {[$net isSpecial] || [$net getTermCount] < 2} continue
    set box [$net getTermBBox]
    incr length [expr {[$box dx] + [$box dy]}]
  }
  emit place_wire_length_um [microns $length]
  emit wire_demand [expr {[microns $length] / $supply}]
}
