"""The Pico runs this file at power-on. It is copied beside the `table_unit` folder, not into it."""

import time

import machine
from table_unit.unit import Unit

try:
    Unit().run()
except Exception as error:
    # KeyboardInterrupt is not caught here, so mpremote can still interrupt the firmware.
    print("The table unit failed and will restart:", repr(error))
    time.sleep(2)
    machine.reset()
