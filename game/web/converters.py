from django.urls import register_converter
from django.urls.converters import StringConverter


class DateConverter(StringConverter):
    """Only what looks like a date, so that a chat's text after a link is not taken for one."""

    regex = "[0-9]+-[0-9]+-[0-9]+"


register_converter(DateConverter, "date")
