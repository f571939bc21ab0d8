"""The table unit and the barcode scanners. This package knows no rules."""

from firmware_bridge.bridge import Bridge
from firmware_bridge.device import Device
from firmware_bridge.keyboard import KeyboardScanner
from firmware_bridge.lights import DiseaseState, Lights

__all__ = ["Bridge", "Device", "DiseaseState", "KeyboardScanner", "Lights"]
