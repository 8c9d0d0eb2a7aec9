# Equal elastic balls swap their velocities, so the blow runs through the row and only the last ball
# leaves. A track without friction takes the place of the strings.
version: 1
title: Newton's cradle
description: One ball strikes a row, and one ball leaves it.

world:
  size: [1920, 1080]
  gravity: [0, 1500]
  restitution: 1

walls:
  - {type: arc, center: [560, 380], radius: 485, thickness: 10, start_angle: 90, end_angle: 180}
  - {type: segment, from: [560, 865], to: [1360, 865], thickness: 10}
  - {type: arc, center: [1360, 380], radius: 485, thickness: 10, start_angle: 0, end_angle: 90}

balls:
  - {at: [140, 380], radius: 60, color: "#ff6b4a"}
  - {at: [720, 800], radius: 60, color: "#c9d2e0"}
  - {at: [840, 800], radius: 60, color: "#c9d2e0"}
  - {at: [960, 800], radius: 60, color: "#c9d2e0"}
  - {at: [1080, 800], radius: 60, color: "#c9d2e0"}
  - {at: [1200, 800], radius: 60, color: "#40b8ff"}

look:
  theme: midnight
  ball_style: shaded
  wall_color: "#8fa6e8"
  flashes: {strength: 1, impacts: balls}
  motion_blur: 0.5
  glow: 0.3
sound: {instrument: click, impacts: balls}
