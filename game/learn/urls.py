from django.urls import path

from .views import assists, drill, lessons, rules, sandbox

urlpatterns = [
    path("learn/", lessons.index, name="learn"),
    path("learn/decline/", lessons.decline, name="decline-lessons"),
    path("learn/sandbox/", sandbox.captures, name="sandbox"),
    path("learn/sandbox/count/", sandbox.count, name="calculator"),
    path("learn/drill/", drill.start, name="drill"),
    path("learn/drill/<int:hand>/<int:deal>/", drill.watch, name="drill-deal"),
    path("learn/drill/<int:hand>/<int:deal>/questions/", drill.questions, name="drill-questions"),
    path("learn/<slug:slug>/", lessons.lesson),
    path("learn/<slug:slug>/<int:number>/", lessons.lesson, name="lesson"),
    path("learn/<slug:slug>/<int:number>/<path:move>/", lessons.lesson, name="lesson-move"),
    path("rules/", rules.rules, name="rules"),
    path("bots/", rules.bots, name="bots"),
    path("t/<str:code>/rules/", rules.table_rules, name="table-rules"),
    path("t/<str:code>/hint/", assists.hint, name="hint"),
    path("t/<str:code>/tracker/", assists.tracker, name="tracker"),
]
