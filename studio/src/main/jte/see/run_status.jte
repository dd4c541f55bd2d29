@param String status
<span class="badge ${status.equals("succeeded") ? "good" : status.equals("failed") ? "error" : "warning"}">${status}</span>
