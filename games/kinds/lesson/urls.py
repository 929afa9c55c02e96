from django.urls import path

from games.kinds.lesson import views

urlpatterns = [path("learn/", views.learn, name="learn")]
