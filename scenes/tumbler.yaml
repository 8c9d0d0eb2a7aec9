# The drum's friction carries the load up until it avalanches. Small balls drop through the gaps on
# the way down, so they gather in a core, with the large ones around it.
version: 1
title: Tumbler
description: A turning drum carries its load, and sorts it by size.

world:
  size: [1080, 1080]
  gravity: [0, 900]
  restitution: 0.2
  friction: 0.8

walls:
  - {type: arc, name: drum, center: [540, 540], radius: 480, thickness: 16, spin: 35}
  # Ribs are very short arcs, so that they turn about the drum's centre.
  - type: arc
    name: drum
    center: [540, 540]
    radius: 470
    thickness: 36
    end_angle: 2
    spin: 35
    repeat: {count: 12, step: {angle: 30}}

fills:
  - {name: large, count: 240, radius: [12, 15], color: "#40b8ff",
     disc: {center: [540, 540], radius: 470}}
  - {name: small, count: 900, radius: [5, 6.5], color: "#ffb347",
     disc: {center: [540, 540], radius: 470}}

look: {theme: midnight, wall_color: "#8fa6e8", spin_marks: true, glow: 0}
record: {seconds: 30}
