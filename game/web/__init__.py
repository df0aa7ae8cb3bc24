"""What every app's views and forms share. It knows neither the game nor its players."""
