# So many balls flow like a fluid: they carry sound, and curl into vortices behind an obstacle.
# For a quick look, try --balls 100k.
version: 1
title: A million balls
description: Eight discs stir a million balls, like paint.

scaling: area

world:
  size: [5940, 10560]
  gravity: [0, 0]

walls:
  - type: disc
    center: [1600, 2112]
    radius: 260
    orbit: {radius: 900, hz: 0.035, phase: 180}
    repeat:
      - {count: 2, step: {center: [2740, 0], orbit: {hz: -0.07, phase: 180}}}
      - {count: 4, step: {center: [0, 2112]}}

fills:
  - &band {count: 200k, radius: 3, mass: 1, temperature: 5000, color: "#ff4d6d",
           box: {center: [2970, 1056], size: [5940, 2112]}}
  - {<<: *band, color: "#ffc23f", box: {center: [2970, 3168], size: [5940, 2112]}}
  - {<<: *band, color: "#4dffb0", box: {center: [2970, 5280], size: [5940, 2112]}}
  - {<<: *band, color: "#38a8ff", box: {center: [2970, 7392], size: [5940, 2112]}}
  - {<<: *band, color: "#c76bff", box: {center: [2970, 9504], size: [5940, 2112]}}

look: {background: "#040308", wall_color: "#14121c"}
# It starts beside a disc, where two colours meet.
camera:
  center: [900, 6336]
  zoom: 9
  moves: [{start: 1, seconds: 5, zoom: 1, center: [2970, 5280]}]
texts:
  - {text: "{balls} balls"}
record: {size: vertical, seconds: 20}
