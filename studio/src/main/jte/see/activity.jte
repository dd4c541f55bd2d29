@import org.starwright.api.Activity
@param Activity activity
<h1>${activity.title()}</h1>
@template.part.activity(activity = activity)
