# Try another algorithm with --set sorting.algorithm=heap: bubble, selection, insertion, shell,
# quick, merge, heap or shuffle. In the window, press ? for the keys that start and step them.
version: 1
title: Sort
description: Columns are sorted, one operation at a time, and toss the balls on them.

world:
  size: [1920, 1080]
  gravity: [0, 900]
  restitution: 0.75

sorting:
  algorithm: quick    # or a list, such as [bubble, shuffle, merge]
  columns: 32
  height: [40, 600]
  gap: 4
  rate: 16            # comparisons and moves a second
  speed: 800
  pause: 2
  then: end
  color: ["#3a5bd9", "#19b5c9", "#5fd068", "#ffd23f", "#ff6b4a"]

fills:
  - {count: 500, radius: [5, 8], velocity_spread: 50, box: {center: [960, 300], size: [1900, 300]}}

look: {theme: midnight, color_by: none, glow: 0.3}
