# Each peg sends a ball left or right by chance. The sum of many such steps has a normal
# distribution, so the bins fill to a bell curve.
version: 1
title: Galton board
description: Balls fall through pegs, and fill the bins to a bell curve.

world:
  size: [1080, 1440]
  gravity: [0, 4000]
  restitution: 0.5
  speed_kept_per_collision: 0.9    # a ball forgets its course at each peg

walls:
  # A list of two repeats makes a lattice. The second lattice lies between the rows of the first.
  - type: disc
    name: pegs
    center: [12, 150]
    radius: 9
    repeat: [{count: 23, step: {center: [48, 0]}}, {count: 7, step: {center: [0, 84]}}]
  - type: disc
    name: pegs
    center: [36, 192]
    radius: 9
    repeat: [{count: 22, step: {center: [48, 0]}}, {count: 7, step: {center: [0, 84]}}]
  - type: segment
    name: bins
    from: [36, 700]
    to: [36, 1440]
    thickness: 4
    repeat: {count: 22, step: {center: [48, 0]}}

emitters:
  - rate: 45
    count: 1400
    radius: 6
    velocity: [0, 300]
    box: {center: [540, 30], size: [32, 50]}

look: {theme: midnight, palette: sunset, glow: 0.3}
sound: {pitch: place}
record: {seconds: 35}
