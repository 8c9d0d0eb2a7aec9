# Copy this file with `carom scenes arcs > mine.yaml`, change it, and run `carom mine.yaml`.
# Lengths are pixels, times seconds and angles degrees, clockwise from +x; y points down.
version: 1
title: Arcs
description: Balls rain into five swaying bowls.

world:
  size: [1536, 864]
  gravity: [0, 98]
  restitution: 1
  speed_kept_per_second: 0.9417    # air
  speed_kept_per_collision: 0.997

# Five bowls about the world's centre. Each sways on a small circle, a little behind the next.
walls:
  - &bowl
    type: arc
    name: bowls
    center: [768, 432]
    thickness: 6
    radius: 17.3
    start_angle: 45
    end_angle: 135
    orbit: {radius: 17.3, hz: 0.25, phase: 0}
  - {<<: *bowl, radius: 34.6, start_angle: 33.75, end_angle: 146.25,
     orbit: {radius: 17.3, hz: 0.25, phase: 12}}
  - {<<: *bowl, radius: 86.5, start_angle: 22.5, end_angle: 157.5,
     orbit: {radius: 17.3, hz: 0.25, phase: 24}}
  - {<<: *bowl, radius: 173, start_angle: 11.25, end_angle: 168.75,
     orbit: {radius: 17.3, hz: 0.25, phase: 36}}
  - {<<: *bowl, radius: 294.1, start_angle: 0, end_angle: 180,
     orbit: {radius: 17.3, hz: 0.25, phase: 48}}

# Try --balls 100k: the world grows to make room.
fills:
  - count: 500
    radius: [2.6, 3.4]
    velocity_spread: 50
    disc: {center: [768, 216], radius: 216}

# Try `look: neon` in place of this. Without the glow, software OpenGL draws it much faster.
look:
  background: ["#04050d", "#0b0f26"]
  color_by: speed
  palette: ["#2fd4ff", "#4d8bff", "#b45cff", "#ff4fa8", "#ff9a4d", "#fff0a8"]
  wall_color: ["#ffffff", "#8fb0ff"]
  wall_style: stepped
  trails: {seconds: 0.25, opacity: 0.35, width: 0.8}
  flashes: {strength: 1, impacts: walls}
  glow: 1
