<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gazepen">
    <comment>gazepen document</comment>
    <icon name="gazepen"/>
    <glob pattern="*.gazepen"/>
  </mime-type>
  <mime-type type="application/x-gazepen-study">
    <comment>gazepen study</comment>
    <icon name="gazepen"/>
    <glob pattern="*.gazepen-study"/>
  </mime-type>
</mime-info>
