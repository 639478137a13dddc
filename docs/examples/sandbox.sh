exec bwrap --unshare-all --die-with-parent --clearenv --cap-drop ALL \
  --ro-bind /usr /usr --symlink usr/lib /lib --symlink usr/lib64 /lib64 --dev /dev \
  --ro-bind "$1" /bot.py /usr/bin/prlimit --as=1000000000 /usr/bin/python3 /bot.py
