"""Hitori, written as a plug-in would be: against `deduce.extend` alone."""
