# The seed decides the grid. `carom search race --most lead_changes` finds a close race.
version: 1
title: Race
description: Sixteen flags race down a long track of pegs, ramps, mills and bumpers.
seed: 82

world: {size: [1080, 9300], gravity: [0, 1500], restitution: 0.55, friction: 0.1}

walls:
  - {type: segment, name: gate, from: [0, 1150], to: [1080, 1150], thickness: 18, color: white}
  - &pegs {type: disc, center: [0, 1400], radius: 16, color: "#5ad1ff",
           repeat: [{count: 6, step: {center: [216, 0]}}, {count: 2, step: {center: [108, 140]}},
                    {count: 3, step: {center: [0, 280]}}]}
  - &ramps {type: path, points: [[0, 2250], [480, 2490], [830, 2580]], thickness: 22, color: "#b48cff",
            repeat: {count: 2, step: {center: [0, 880]}}}
  - {<<: *ramps, points: [[1080, 2690], [600, 2930], [250, 3020]]}
  - &mills {type: box, center: [180, 4100], size: [270, 22], spin: 140, color: "#ffd23c",
            repeat: [{count: 2, step: {angle: 90}}, {count: 3, step: {center: [360, 0], angle: 45}}]}
  - {<<: *mills, center: [180, 4500], spin: -140}
  - {type: disc, name: bumper, center: [0, 5000], radius: 70, color: "#ff4d8d",
     repeat: [{count: 4, step: {center: [360, 0]}}, {count: 2, step: {center: [180, 260]}},
              {count: 2, step: {center: [0, 520]}}]}
  # A wheel with two doors gathers the field for the last sprint.
  - &funnel {type: segment, from: [0, 6100], to: [410, 6440], thickness: 22, color: "#4dffb0"}
  - {<<: *funnel, from: [1080, 6100], to: [670, 6440]}
  - {center: [540, 6700], radius: 290, thickness: 22, end_angle: 125, spin: 70, color: "#4dffb0",
     repeat: {count: 2, step: {angle: 180}}}
  - {<<: *pegs, center: [0, 7150]}
  - &chute {type: path, points: [[0, 7950], [370, 8200], [370, 9300]], thickness: 22, color: "#5a78d0"}
  - {<<: *chute, points: [[1080, 7950], [710, 8200], [710, 9300]]}

fills:
  - &flag {name: Brazil, emoji: 🇧🇷, count: 1, radius: 40, box: {center: [540, 960], size: [1060, 340]}}
  - {<<: *flag, name: Japan, emoji: 🇯🇵}
  - {<<: *flag, name: France, emoji: 🇫🇷}
  - {<<: *flag, name: USA, emoji: 🇺🇸}
  - {<<: *flag, name: India, emoji: 🇮🇳}
  - {<<: *flag, name: Germany, emoji: 🇩🇪}
  - {<<: *flag, name: Mexico, emoji: 🇲🇽}
  - {<<: *flag, name: UK, emoji: 🇬🇧}
  - {<<: *flag, name: Italy, emoji: 🇮🇹}
  - {<<: *flag, name: Korea, emoji: 🇰🇷}
  - {<<: *flag, name: Nigeria, emoji: 🇳🇬}
  - {<<: *flag, name: Spain, emoji: 🇪🇸}
  - {<<: *flag, name: Canada, emoji: 🇨🇦}
  - {<<: *flag, name: Argentina, emoji: 🇦🇷}
  - {<<: *flag, name: Türkiye, emoji: 🇹🇷}
  - {<<: *flag, name: Indonesia, emoji: 🇮🇩}

rules:
  - {when: {every: 1, time: 0}, times: 3, do: {play: {notes: A4, instrument: sine}}}
  - {when: {time: 3}, do: {shatter: gate, play: {notes: A5, instrument: sine}}}
  - when: {hits: bumper}
    do: {kick: 520, play: {notes: E5 A5, instrument: pluck, gap: 0.04, volume: 0.5}}
  - {when: {enters: {box: {center: [540, 8800], size: [1080, 1100]}}}, do: {finish: true}}
  - when: {counter: finished, reaches: 1}
    do: {show: {text: "{winner} wins!", seconds: 9}, end: 2.5}

look: {theme: midnight, trails: 0.15}
camera: {follow: leader, size: [1080, 1920], confine: true, smoothing: 0.6}
texts:
  - {text: "Which flag wins?", stop: 3}
  - {text: "{countdown}", stop: 3, at: [0.5, 0.27], size: 260}
  - {board: 5, start: 3, place: bottom_left, size: 40, panel: "#000000a0"}
  - {text: FINISH, in_world: [540, 8310], size: 70, width: 340, panel: "#c2185b"}
ending: {zoom: 1.5}
sound: {impacts: walls, pitch: place, gap: 0.05}
record: {size: vertical, sound: true}
