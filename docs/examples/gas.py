"""Carom from Python: equal speeds relax to Maxwell's distribution, with no call for each ball.

A struct may stop short of the C one, as the library reads no more than `struct_size` bytes.
"""

import ctypes as c

import numpy as np

FLOATS = ("x", "y", "previous_x", "previous_y", "vx", "vy", "radius", "mass")


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("message", c.c_char * 1020)]


class WorldDef(c.Structure):
    _fields_ = [
        ("struct_size", c.c_size_t),
        ("steps_per_second", c.c_double),
        ("size", c.c_float * 2),
        ("gravity", c.c_float * 2),
    ]


class Balls(c.Structure):
    _fields_ = [
        ("struct_size", c.c_size_t),
        ("count", c.c_size_t),
        ("id", c.POINTER(c.c_uint32)),
        ("tag", c.POINTER(c.c_uint32)),
        *((name, c.POINTER(c.c_float)) for name in FLOATS),
    ]


carom = c.CDLL("libcarom.so.1")
carom.carom_world_create.restype = c.c_void_p


class World:
    def __init__(self, side: float) -> None:
        self.error = Error()
        definition = WorldDef()
        carom.carom_world_def_init_sized(c.byref(definition), c.c_size_t(c.sizeof(definition)))
        definition.size = (side, side)
        definition.gravity = (0, 0)
        self.handle = c.c_void_p(carom.carom_world_create(c.byref(definition), c.byref(self.error)))
        self.check(not self.handle)

    def check(self, failed: int) -> None:
        if failed:
            raise RuntimeError(self.error.message.decode())

    def add(self, **columns: np.ndarray) -> None:
        arrays = {name: np.ascontiguousarray(values, np.float32) for name, values in columns.items()}
        pointers = {name: array.ctypes.data_as(c.POINTER(c.c_float)) for name, array in arrays.items()}
        balls = Balls(c.sizeof(Balls), len(arrays["x"]), **pointers)
        self.check(carom.carom_world_add_columns(self.handle, c.byref(balls), None, None, c.byref(self.error)))

    def step(self) -> None:
        self.check(carom.carom_world_step(self.handle, c.byref(self.error)))

    def column(self, name: str) -> np.ndarray:
        """A copy, in order of id: the library's own lasts only until the world changes."""
        balls = Balls(c.sizeof(Balls))
        carom.carom_world_balls(self.handle, c.byref(balls))
        order = np.argsort(np.ctypeslib.as_array(balls.id, (balls.count,)))
        return np.ctypeslib.as_array(getattr(balls, name), (balls.count,))[order]

    def close(self) -> None:
        carom.carom_world_destroy(self.handle)


def main() -> None:
    x, y = np.mgrid[2:400:4, 2:400:4].reshape(2, -1)
    heading = np.random.default_rng(1).uniform(0, 2 * np.pi, x.size)
    world = World(400)
    world.add(x=x, y=y, vx=30 * np.cos(heading), vy=30 * np.sin(heading))
    for _ in range(180):
        world.step()
    speed = np.hypot(world.column("vx"), world.column("vy"))
    world.close()

    ratio, maxwell = speed.mean() / np.sqrt((speed**2).mean()), np.sqrt(np.pi) / 2
    print(f"mean speed over root mean square: {ratio:.3f}; Maxwell's is {maxwell:.3f}")
    assert abs(ratio - maxwell) < 0.01


if __name__ == "__main__":
    main()
