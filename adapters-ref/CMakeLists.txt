# The code behind `ttywire hook`.
