"""The sources of frames: a USB webcam, a ribbon camera or a video file."""

import importlib
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import cv2

from device_sentences import Sentence as _
from vision.permission import is_forbidden
from vision.sighting import Pixels

SIZE = (1280, 720)
CONTINUOUS_AUTOFOCUS = 2
VIDEO_DEVICES = Path("/sys/class/video4linux")


class SourceError(Exception):
    """The error's text is a sentence for the user."""


class UnavailableError(SourceError):
    def __init__(self) -> None:
        super().__init__(_("The camera is unplugged, or another program is using it."))


class ForbiddenError(SourceError):
    def __init__(self) -> None:
        if sys.platform == "linux":
            super().__init__(
                _("The app has no access to the camera. Add this user to the group video, and log in again.")
            )
        else:
            super().__init__(_("The app has no access to the camera. Allow it in the computer's privacy settings."))


class LostError(SourceError):
    def __init__(self) -> None:
        super().__init__(_("The camera was lost. Check its cable."))


class NoCameraError(LostError):
    """No camera was named, and none is attached."""


class Source(Protocol):
    def read(self) -> tuple[Pixels, float] | None:
        """Wait for a BGR frame, and return it with its time in seconds. Return None at the end of a video."""

    def close(self) -> None: ...


class Webcam:
    def __init__(self, index: int) -> None:
        self._capture = cv2.VideoCapture(index, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        # Uncompressed 720p is more than USB 2 carries at full rate.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        # A busy camera opens, and fails only when it is read.
        if not self._capture.isOpened() or not self._capture.read()[0]:
            self.close()
            raise ForbiddenError if is_forbidden(index) else UnavailableError

    def read(self) -> tuple[Pixels, float]:
        # One corrupt JPEG is no reason to reconnect.
        for _attempt in range(3):
            ok, frame = self._capture.read()
            if ok:
                return frame, time.monotonic()
        raise LostError

    def close(self) -> None:
        self._capture.release()


def _full_field(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the quickest sensor mode that sees the whole field. Picamera2 would take one that fits by cropping."""

    def area(mode: dict[str, Any]) -> int:
        _left, _top, width, height = mode["crop_limits"]
        return int(width * height)

    whole = [mode for mode in modes if area(mode) >= 0.95 * max(map(area, modes))]
    return max(whole, key=lambda mode: (mode["size"][0] >= SIZE[0], mode["fps"]))


class RibbonCamera:
    def __init__(self, picamera2: Any, number: int) -> None:
        try:
            self._camera = picamera2.Picamera2(number)
        except (RuntimeError, IndexError) as error:
            raise UnavailableError from error
        try:
            mode = _full_field(self._camera.sensor_modes)
            width, height = mode["size"]
            # The picture has the sensor's shape, or it would be cropped. RGB888 is blue first, as OpenCV wants it.
            main = {"size": (SIZE[0], round(SIZE[0] * height / width / 8) * 8), "format": "RGB888"}
            sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
            self._camera.configure(self._camera.create_video_configuration(main=main, sensor=sensor))
            if "AfMode" in self._camera.camera_controls:
                self._camera.set_controls({"AfMode": CONTINUOUS_AUTOFOCUS})
            self._camera.start()
        except RuntimeError as error:
            self.close()
            raise UnavailableError from error

    def read(self) -> tuple[Pixels, float]:
        try:
            return self._camera.capture_array("main", wait=5.0), time.monotonic()
        except TimeoutError as error:
            # A capture left waiting would keep the camera from ever being closed and opened again.
            self._camera.cancel_all_and_flush()
            raise LostError from error

    def close(self) -> None:
        self._camera.close()


class VideoFile:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise SourceError(_("There is no video file {file}.").format(file=path.name))
        full_path = str(path.resolve())
        try:
            full_path.encode()
        except UnicodeEncodeError:
            # OpenCV would crash the whole process.
            raise SourceError(_("The video's path is not valid UTF-8. Rename the file.")) from None
        self._capture = cv2.VideoCapture(full_path)
        self._name = path.name
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / rate if 0 < rate <= 1000 else 1 / 30
        self._frames = 0
        self._started = time.monotonic()

    def read(self) -> tuple[Pixels, float] | None:
        ok, frame = self._capture.read()
        if not ok:
            if not self._frames:
                raise SourceError(_("{file} is not a video that can be played.").format(file=self._name))
            return None
        due = self._started + self._frames * self._interval
        self._frames += 1
        time.sleep(max(0.0, due - time.monotonic()))
        return frame, due

    def close(self) -> None:
        self._capture.release()


def open_source(source: int | str | None) -> Source:
    if isinstance(source, str):
        return VideoFile(Path(source))
    if source is not None:
        return Webcam(source)
    failure: SourceError = NoCameraError()
    for open_camera in _attached_cameras():
        try:
            return open_camera()
        except SourceError as error:
            failure = error
    if sys.platform != "linux":
        # Only Linux lists its cameras. Elsewhere, one that does not open is taken not to be there.
        try:
            return Webcam(0)
        except UnavailableError:
            pass
    raise failure


def _attached_cameras() -> Iterator[Callable[[], Source]]:
    """Yield a function that opens each camera. USB webcams come first, as whoever plugs one in wants it used."""
    # A Pi also lists codecs and ribbon sensors here, which open but give OpenCV no frames.
    usb = [node for node in VIDEO_DEVICES.glob("video*") if (node / "device/driver").resolve().name == "uvcvideo"]
    for index in sorted(int(node.name.removeprefix("video")) for node in usb):
        yield partial(Webcam, index)
    try:
        picamera2 = importlib.import_module("picamera2")
    except (ImportError, ValueError):  # A ValueError means that it was built for another numpy.
        return
    # Picamera2 is opened by the index in this list, which is sorted and so need not be the camera's "Num".
    for number, camera in enumerate(picamera2.Picamera2.global_camera_info()):
        if "usb" not in camera["Id"]:
            yield partial(RibbonCamera, picamera2, number)
