"""Plug a pointer into the running cage until cage ends. It speaks just enough of the Wayland protocol."""

import os
import socket
import struct

DISPLAY, REGISTRY, MANAGER, POINTER = 1, 2, 3, 4
INTERFACE = b"zwlr_virtual_pointer_manager_v1\0"


def send(target, opcode, arguments):
    cage.sendall(struct.pack("=IHH", target, opcode, 8 + len(arguments)) + arguments)


def name_of_manager():
    events = cage.makefile("rb")
    while True:
        _sender, _opcode, size = struct.unpack("=IHH", events.read(8))
        arguments = events.read(size - 8)
        if INTERFACE in arguments:
            return arguments[:4]


cage = socket.socket(socket.AF_UNIX)
cage.connect(f"{os.environ['XDG_RUNTIME_DIR']}/{os.environ['WAYLAND_DISPLAY']}")
send(DISPLAY, 1, struct.pack("=I", REGISTRY))
send(REGISTRY, 0, name_of_manager() + struct.pack("=I32sII", len(INTERFACE), INTERFACE, 1, MANAGER))
send(MANAGER, 0, struct.pack("=II", 0, POINTER))
while cage.recv(4096):
    pass
