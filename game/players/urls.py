from django.urls import path
from django.views.generic import RedirectView

from .views import account, browsers, entrance, notices

urlpatterns = [
    path("settings/", browsers.save_settings, name="settings"),
    path("notices/", notices.waiting, name="notices"),
    path("continue/", browsers.offer_transfer, name="offer-transfer"),
    path("continue/<str:token>/", browsers.transfer, name="transfer"),
    path("account/", account.page, name="account"),
    path("account/new/", entrance.new, name="new-account"),
    path("account/decline/", entrance.decline, name="decline-account"),
    path("account/login/", entrance.sign_in, name="sign-in"),
    path("account/logout/", entrance.sign_out, name="sign-out"),
    path("account/bring/", browsers.bring, name="bring"),
    path("account/recover/", entrance.recover, name="recover"),
    path("account/reset/", entrance.ask_for_reset, name="ask-for-reset"),
    path("account/reset/<str:token>/", entrance.reset, name="reset-password"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/code/", account.new_code, name="new-code"),
    path("account/address/", account.address, name="address"),
    path("account/address/<str:token>/", account.confirm_address, name="confirm-address"),
    path("account/devices/", account.sign_device_out, name="sign-device-out"),
    # Where password managers look.
    path(".well-known/change-password", RedirectView.as_view(pattern_name="change-password")),
]
