<!-- The multiword unit. Its includer sets %mwu.sgml; to INCLUDE or IGNORE. -->

<!-- An SGML parser drops the spaces in element content, which would glue the words together. -->
<![%mwu.sgml;[
<!ELEMENT mwu - - (#PCDATA | w | mwu)*>
<!ENTITY % mwu.xml "IGNORE">
]]>

<!ENTITY % mwu.xml "INCLUDE">
<![%mwu.xml;[
<!ELEMENT mwu (w | mwu)+>
]]>

<!-- The fragments of a unit with gaps are "non-cont", and are chained by next and prev. -->
<!ATTLIST mwu
  sequence (cont | non-cont) "cont"
  id       ID    #IMPLIED
  next     IDREF #IMPLIED
  prev     IDREF #IMPLIED>
