from django.urls import path
from django.views.generic import RedirectView

from .views import account, auth

urlpatterns = [
    path("account/", account.detail, name="account"),
    path("account/new/", auth.sign_up, name="new-account"),
    path("account/decline/", auth.decline_sign_up, name="decline-account"),
    path("account/login/", auth.sign_in, name="sign-in"),
    path("account/logout/", auth.sign_out, name="sign-out"),
    path("account/recover/", auth.recover, name="recover"),
    path("account/reset/", auth.request_password_reset, name="ask-for-reset"),
    path("account/reset/<str:token>/", auth.reset_password, name="reset-password"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/code/", account.new_recovery_code, name="new-code"),
    path("account/address/", account.change_email, name="address"),
    path("account/address/<str:token>/", account.confirm_email, name="confirm-address"),
    path("account/devices/", account.sign_device_out, name="sign-device-out"),
    # Where password managers look.
    path(".well-known/change-password", RedirectView.as_view(pattern_name="change-password")),
]
