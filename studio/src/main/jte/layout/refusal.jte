@import org.starwright.studio.web.Problem
@param Problem problem
<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Starwright</title></head>
<body style="font: 1rem/1.5 system-ui, sans-serif; margin: 4rem auto; max-width: 40rem">
<h1>Starwright</h1>
<p>${problem.message()}</p>
</body>
</html>
