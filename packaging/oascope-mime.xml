<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-oascope-capture">
    <comment>GPU counter capture</comment>
    <icon name="oascope"/>
    <glob pattern="*.oascope"/>
  </mime-type>
  <mime-type type="application/x-oascope-session">
    <comment>oascope session</comment>
    <icon name="oascope"/>
    <glob pattern="*.oasession"/>
  </mime-type>
  <mime-type type="application/x-igt-perf-record">
    <comment>IGT GPU counter recording</comment>
    <icon name="oascope"/>
    <!-- Other programs write *.record too, so the version record decides: i915's, then xe's. -->
    <magic>
      <match type="string" offset="0" value="\x00\x00\x01\x00\x00\x00\x10\x00\x01\x00\x00\x00"/>
      <match type="string" offset="0" value="\x04\x00\x00\x00\x00\x00\x10\x00\x01\x00\x00\x00"/>
    </magic>
  </mime-type>
</mime-info>
