<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rackwright-plan">
    <comment>Rackwright plan</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="rackwright"/>
    <glob pattern="*.rwplan"/>
    <!-- SQLite's header with our application id. Plain SQLite has priority 50. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="RWPL"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
