# Each peg sends a ball left or right by chance. The sum of many such steps has a normal
# distribution, so the bins fill to a bell curve.
version: 1
title: Galton board
description: Balls fall through pegs, and fill the bins to a bell curve.

world:
  size: [1080, 1440]
  gravity: [0, 1400]
  restitution: 0.3
  speed_kept_per_collision: 0.8    # a ball forgets its course at each peg

walls:
  # A list of two repeats makes a lattice. The second lattice lies between the rows of the first.
  - type: disc
    name: pegs
    center: [20, 180]
    radius: 8
    repeat: [{count: 27, step: {center: [40, 0]}}, {count: 9, step: {center: [0, 70]}}]
  - type: disc
    name: pegs
    center: [40, 215]
    radius: 8
    repeat: [{count: 26, step: {center: [40, 0]}}, {count: 9, step: {center: [0, 70]}}]
  - type: segment
    name: bins
    from: [20, 810]
    to: [20, 1440]
    thickness: 3
    repeat: {count: 27, step: {center: [40, 0]}}

emitters:
  - rate: 90
    count: 1800
    radius: 4.5
    velocity: [0, 200]
    box: {center: [540, 90], size: [36, 60]}

look: {theme: midnight, palette: sunset, glow: 0.3}
sound: {pitch: place}
record: {seconds: 27}
