x-a: &a {radius: [1, 2], color: [rgb(1, 2, 3), red]}
scale_to: 1k
scaling: width
fills:
- {<<: *a, ring: {}}
walls: {name: w, repeat: [{count: 2}, {count: 3, step: {center: {x: 1}}}]}
