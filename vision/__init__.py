"""Card codes, label sheets and the camera. This package turns pictures into card ids, and knows no rules."""

import os

# At its default level, OpenCV would log two warnings each time that a missing camera is tried again.
os.environ.setdefault("OPENCV_LOG_LEVEL", "ERROR")
# The matrices here are small. More threads would only take memory, and spin while they wait for work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
