# The servers that the connectors' tests start privately.
need postgresql mariadb-server
