<!--
  The declarations that elan-sgml.dtd and elan-xml.dtd share: translation units, with the part of
  TEI's vocabulary that such corpora use. %om.RO; marks an end tag that SGML may omit.
-->

<!ENTITY % characters SYSTEM "characters.ent">
%characters;

<!-- Make this CDATA to check alone a file that points into others, such as half of a bitext. -->
<!ENTITY % links "IDREFS">

<![%extended;[
<!ENTITY % a.xml "xml:lang CDATA #IMPLIED">
]]>
<!ENTITY % a.xml "">
<!ENTITY % a.global "
  id      ID      #IMPLIED
  n       CDATA   #IMPLIED
  lang    CDATA   #IMPLIED
  rend    CDATA   #IMPLIED
  ana     CDATA   #IMPLIED
  corresp %links; #IMPLIED
  next    IDREF   #IMPLIED
  prev    IDREF   #IMPLIED
  %a.xml;">
<!ENTITY % a.segment "
  type     CDATA #IMPLIED
  subtype  CDATA #IMPLIED
  function CDATA #IMPLIED
  part     CDATA #IMPLIED">
<!ENTITY % a.token "
  %a.segment;
  lemma CDATA #IMPLIED
  ctag  CDATA #IMPLIED
  msd   CDATA #IMPLIED
  pos   CDATA #IMPLIED
  %a.kind;">
<!ENTITY % a.external "
  type CDATA #IMPLIED
  url  CDATA #IMPLIED
  doc  CDATA #IMPLIED
  from CDATA #IMPLIED
  to   CDATA #IMPLIED">

<!ENTITY % point "anchor | cb | gap | lb | milestone | pb">
<!ENTITY % phrase "#PCDATA | w | c | mwu | phr | cl | s | hi | emph | foreign | term | mentioned
  | soCalled | q | quote | name | rs | date | time | num | measure | title | abbr | expan | sic
  | corr | orig | reg | add | del | unclear | ref | xref | ptr | xptr | address | %point;">
<!ENTITY % inter "bibl | listBibl | list | table | note | stage | fLib | fsLib">
<!ENTITY % block "tu | head | p | ab | u | sp | lg | l | s | seg | q | quote | %inter; | %point;">
<!ENTITY % description "titleStmt, editionStmt?, extent?, publicationStmt?,
  seriesStmt?, notesStmt?">
<!ENTITY % citation "author | editor | respStmt | edition | imprint | extent | biblScope | idno
  | note">

<!-- Texts -->

<!ELEMENT teiCorpus.2 %om.RR; (teiHeader, TEI.2+)>
<!ATTLIST teiCorpus.2 %a.global;>
<!ELEMENT TEI.2 %om.RR; (teiHeader?, (text | body))>
<!ATTLIST TEI.2 %a.global;>
<!ELEMENT text %om.RR; (front?, (body | group), back?)>
<!ATTLIST text %a.global;>
<!ELEMENT group %om.RR; (head*, (text | group)+)>
<!ATTLIST group %a.global;>
<!ELEMENT front %om.RR; (%block; | div | div0 | div1)*>
<!ATTLIST front %a.global;>
<!ELEMENT body %om.RR; (%block; | div | div0 | div1)*>
<!ATTLIST body %a.global;>
<!ELEMENT back %om.RR; (%block; | div | div0 | div1)*>
<!ATTLIST back %a.global;>
<!ELEMENT div %om.RO; (%block; | div)*>
<!ATTLIST div %a.global; type CDATA #IMPLIED>
<!ELEMENT div0 %om.RO; (%block; | div1)*>
<!ATTLIST div0 %a.global; type CDATA #IMPLIED>
<!ELEMENT div1 %om.RO; (%block; | div2)*>
<!ATTLIST div1 %a.global; type CDATA #IMPLIED>
<!ELEMENT div2 %om.RO; (%block; | div3)*>
<!ATTLIST div2 %a.global; type CDATA #IMPLIED>
<!ELEMENT div3 %om.RO; (%block;)*>
<!ATTLIST div3 %a.global; type CDATA #IMPLIED>
<!ELEMENT head %om.RO; (%phrase; | seg | %inter;)*>
<!ATTLIST head %a.global; type CDATA #IMPLIED>
<!ELEMENT p %om.RO; (%phrase; | seg | %inter;)*>
<!ATTLIST p %a.global; type CDATA #IMPLIED>
<!ELEMENT ab %om.RO; (%phrase; | seg | %inter;)*>
<!ATTLIST ab %a.global; type CDATA #IMPLIED>
<!ELEMENT u %om.RO; (%phrase; | seg)*>
<!ATTLIST u %a.global; who CDATA #IMPLIED>
<!ELEMENT sp %om.RO; (speaker?, (p | l | lg | ab | stage)+)>
<!ATTLIST sp %a.global; who CDATA #IMPLIED>
<!ELEMENT speaker %om.RO; (%phrase; | seg)*>
<!ATTLIST speaker %a.global;>
<!ELEMENT stage %om.RR; (%phrase; | seg)*>
<!ATTLIST stage %a.global; type CDATA #IMPLIED>
<!ELEMENT lg %om.RO; (head?, (l | lg)+)>
<!ATTLIST lg %a.global; type CDATA #IMPLIED>
<!ELEMENT l %om.RO; (%phrase; | seg)*>
<!ATTLIST l %a.global;>
<!ELEMENT list %om.RR; (head?, (label | item)*)>
<!ATTLIST list %a.global; type CDATA #IMPLIED>
<!ELEMENT label %om.RO; (%phrase; | seg)*>
<!ATTLIST label %a.global;>
<!ELEMENT item %om.RO; (%phrase; | seg | %inter; | p)*>
<!ATTLIST item %a.global;>
<!ELEMENT table %om.RR; (head?, row+)>
<!ATTLIST table %a.global; rows CDATA #IMPLIED cols CDATA #IMPLIED>
<!ELEMENT row %om.RO; (cell+)>
<!ATTLIST row %a.global; role CDATA #IMPLIED>
<!ELEMENT cell %om.RO; (%phrase; | seg | %inter;)*>
<!ATTLIST cell %a.global; role CDATA #IMPLIED rows CDATA #IMPLIED cols CDATA #IMPLIED>
<!ELEMENT note %om.RR; (%phrase; | seg | %inter; | p)*>
<!ATTLIST note %a.global; type CDATA #IMPLIED place CDATA #IMPLIED resp CDATA #IMPLIED>

<!-- Translation units, segments and tokens -->

<!ELEMENT tu %om.RO; (seg*)>
<!ATTLIST tu %a.global; type CDATA #IMPLIED>
<!ELEMENT seg %om.RO; (%phrase; | %in.seg;)*>
<!ATTLIST seg %a.global; %a.segment;>
<!ELEMENT s %om.RR; (%phrase; | note | seg)*>
<!ATTLIST s %a.global; %a.segment;>
<!ELEMENT cl %om.RR; (%phrase; | seg)*>
<!ATTLIST cl %a.global; %a.segment;>
<!ELEMENT phr %om.RR; (%phrase; | seg)*>
<!ATTLIST phr %a.global; %a.segment;>
<!ELEMENT w %om.RO; (#PCDATA | %in.w; | %point;)*>
<!ATTLIST w %a.global; %a.token;>
<!ELEMENT m %om.RR; (#PCDATA)>
<!ATTLIST m %a.global; %a.segment; baseForm CDATA #IMPLIED>
<!ELEMENT c %om.RO; (#PCDATA)>
<!ATTLIST c %a.global; %a.token;>

<!ENTITY % mwu.mod SYSTEM "mwu.mod">
%mwu.mod;

<!-- Phrases -->

<!ELEMENT hi %om.RR; (%phrase; | seg)*>
<!ATTLIST hi %a.global; type CDATA #IMPLIED>
<!ELEMENT emph %om.RR; (%phrase; | seg)*>
<!ATTLIST emph %a.global; type CDATA #IMPLIED>
<!ELEMENT foreign %om.RR; (%phrase; | seg)*>
<!ATTLIST foreign %a.global; type CDATA #IMPLIED>
<!ELEMENT term %om.RR; (%phrase; | seg)*>
<!ATTLIST term %a.global; type CDATA #IMPLIED>
<!ELEMENT mentioned %om.RR; (%phrase; | seg)*>
<!ATTLIST mentioned %a.global; type CDATA #IMPLIED>
<!ELEMENT soCalled %om.RR; (%phrase; | seg)*>
<!ATTLIST soCalled %a.global; type CDATA #IMPLIED>
<!ELEMENT q %om.RR; (%phrase; | seg | %inter; | p)*>
<!ATTLIST q %a.global; type CDATA #IMPLIED who CDATA #IMPLIED>
<!ELEMENT quote %om.RR; (%phrase; | seg | %inter; | p)*>
<!ATTLIST quote %a.global; type CDATA #IMPLIED who CDATA #IMPLIED>
<!ELEMENT name %om.RR; (%phrase; | seg)*>
<!ATTLIST name %a.global; type CDATA #IMPLIED key CDATA #IMPLIED reg CDATA #IMPLIED>
<!ELEMENT rs %om.RR; (%phrase; | seg)*>
<!ATTLIST rs %a.global; type CDATA #IMPLIED key CDATA #IMPLIED reg CDATA #IMPLIED>
<!ELEMENT date %om.RR; (%phrase; | seg)*>
<!ATTLIST date %a.global; type CDATA #IMPLIED value CDATA #IMPLIED>
<!ELEMENT time %om.RR; (%phrase; | seg)*>
<!ATTLIST time %a.global; type CDATA #IMPLIED value CDATA #IMPLIED>
<!ELEMENT num %om.RR; (%phrase; | seg)*>
<!ATTLIST num %a.global; type CDATA #IMPLIED value CDATA #IMPLIED>
<!ELEMENT measure %om.RR; (%phrase; | seg)*>
<!ATTLIST measure %a.global; type CDATA #IMPLIED value CDATA #IMPLIED>
<!ELEMENT title %om.RR; (%phrase; | seg)*>
<!ATTLIST title %a.global; type CDATA #IMPLIED level CDATA #IMPLIED>
<!ELEMENT abbr %om.RR; (%phrase; | seg)*>
<!ATTLIST abbr %a.global; type CDATA #IMPLIED expan CDATA #IMPLIED>
<!ELEMENT expan %om.RR; (%phrase; | seg)*>
<!ATTLIST expan %a.global; abbr CDATA #IMPLIED>
<!ELEMENT sic %om.RR; (%phrase; | seg)*>
<!ATTLIST sic %a.global; corr CDATA #IMPLIED>
<!ELEMENT corr %om.RR; (%phrase; | seg)*>
<!ATTLIST corr %a.global; sic CDATA #IMPLIED>
<!ELEMENT orig %om.RR; (%phrase; | seg)*>
<!ATTLIST orig %a.global; reg CDATA #IMPLIED>
<!ELEMENT reg %om.RR; (%phrase; | seg)*>
<!ATTLIST reg %a.global; orig CDATA #IMPLIED>
<!ELEMENT add %om.RR; (%phrase; | seg)*>
<!ATTLIST add %a.global; resp CDATA #IMPLIED>
<!ELEMENT del %om.RR; (%phrase; | seg)*>
<!ATTLIST del %a.global; resp CDATA #IMPLIED>
<!ELEMENT unclear %om.RR; (%phrase; | seg)*>
<!ATTLIST unclear %a.global; resp CDATA #IMPLIED>
<!ELEMENT ref %om.RR; (%phrase; | seg)*>
<!ATTLIST ref %a.global; type CDATA #IMPLIED target CDATA #IMPLIED>
<!ELEMENT xref %om.RR; (%phrase; | seg)*>
<!ATTLIST xref %a.global; %a.external;>
<!ELEMENT address %om.RR; (addrLine+)>
<!ATTLIST address %a.global;>
<!ELEMENT addrLine %om.RO; (%phrase; | seg)*>
<!ATTLIST addrLine %a.global;>

<!-- Points -->

<!ELEMENT ptr %om.RO; EMPTY>
<!ATTLIST ptr %a.global; type CDATA #IMPLIED target CDATA #IMPLIED>
<!ELEMENT xptr %om.RO; EMPTY>
<!ATTLIST xptr %a.global; %a.external;>
<!ELEMENT gap %om.RO; EMPTY>
<!ATTLIST gap %a.global;
  desc CDATA #IMPLIED
  reason CDATA #IMPLIED
  extent CDATA #IMPLIED
  resp CDATA #IMPLIED>
<!ELEMENT anchor %om.RO; EMPTY>
<!ATTLIST anchor %a.global; type CDATA #IMPLIED>
<!ELEMENT lb %om.RO; EMPTY>
<!ATTLIST lb %a.global; ed CDATA #IMPLIED break CDATA #IMPLIED>
<!ELEMENT pb %om.RO; EMPTY>
<!ATTLIST pb %a.global; ed CDATA #IMPLIED break CDATA #IMPLIED>
<!ELEMENT cb %om.RO; EMPTY>
<!ATTLIST cb %a.global; ed CDATA #IMPLIED break CDATA #IMPLIED>
<!ELEMENT milestone %om.RO; EMPTY>
<!ATTLIST milestone %a.global; ed CDATA #IMPLIED unit CDATA #IMPLIED>

<!-- The header -->

<!ELEMENT teiHeader %om.RR; (fileDesc, encodingDesc*, profileDesc*, revisionDesc?)>
<!ATTLIST teiHeader %a.global;
  type CDATA #IMPLIED
  creator CDATA #IMPLIED
  status CDATA #IMPLIED
  date.created CDATA #IMPLIED
  date.updated CDATA #IMPLIED>
<!ELEMENT fileDesc %om.RR; (%description;, sourceDesc*)>
<!ATTLIST fileDesc %a.global;>
<!ELEMENT titleStmt %om.RO; (title+, (author | editor | sponsor | funder | principal | respStmt)*)>
<!ATTLIST titleStmt %a.global;>
<!ELEMENT author %om.RO; (%phrase; | seg)*>
<!ATTLIST author %a.global;>
<!ELEMENT sponsor %om.RO; (%phrase; | seg)*>
<!ATTLIST sponsor %a.global;>
<!ELEMENT funder %om.RO; (%phrase; | seg)*>
<!ATTLIST funder %a.global;>
<!ELEMENT principal %om.RO; (%phrase; | seg)*>
<!ATTLIST principal %a.global;>
<!ELEMENT resp %om.RO; (%phrase; | seg)*>
<!ATTLIST resp %a.global;>
<!ELEMENT edition %om.RO; (%phrase; | seg)*>
<!ATTLIST edition %a.global;>
<!ELEMENT extent %om.RO; (%phrase; | seg)*>
<!ATTLIST extent %a.global;>
<!ELEMENT publisher %om.RO; (%phrase; | seg)*>
<!ATTLIST publisher %a.global;>
<!ELEMENT distributor %om.RO; (%phrase; | seg)*>
<!ATTLIST distributor %a.global;>
<!ELEMENT authority %om.RO; (%phrase; | seg)*>
<!ATTLIST authority %a.global;>
<!ELEMENT pubPlace %om.RO; (%phrase; | seg)*>
<!ATTLIST pubPlace %a.global;>
<!ELEMENT editor %om.RO; (%phrase; | seg)*>
<!ATTLIST editor %a.global; role CDATA #IMPLIED>
<!ELEMENT idno %om.RO; (#PCDATA)>
<!ATTLIST idno %a.global; type CDATA #IMPLIED>
<!ELEMENT respStmt %om.RO; (resp | name)+>
<!ATTLIST respStmt %a.global;>
<!ELEMENT editionStmt %om.RO; ((edition, respStmt*) | p+)>
<!ATTLIST editionStmt %a.global;>
<!ELEMENT publicationStmt %om.RO; (p | publisher | distributor | authority | pubPlace | address |
  idno | availability | date)+>
<!ATTLIST publicationStmt %a.global;>
<!ELEMENT availability %om.RO; (p+)>
<!ATTLIST availability %a.global; status CDATA #IMPLIED>
<!ELEMENT seriesStmt %om.RO; (p | title | idno | respStmt)+>
<!ATTLIST seriesStmt %a.global;>
<!ELEMENT notesStmt %om.RO; (note+)>
<!ATTLIST notesStmt %a.global;>
<!ELEMENT sourceDesc %om.RR; (p | bibl | biblFull | biblStruct | listBibl)+>
<!ATTLIST sourceDesc %a.global; default CDATA #IMPLIED>
<!ELEMENT listBibl %om.RR; (head?, (bibl | biblFull | biblStruct)+)>
<!ATTLIST listBibl %a.global; default CDATA #IMPLIED>
<!ELEMENT bibl %om.RO; (%phrase; | %citation; | publisher | pubPlace)*>
<!ATTLIST bibl %a.global; default CDATA #IMPLIED>
<!ELEMENT biblFull %om.RO; (%description;, sourceDesc*)>
<!ATTLIST biblFull %a.global; default CDATA #IMPLIED>
<!ELEMENT biblStruct %om.RO; (analytic?, (monogr | series)+, (note | idno)*)>
<!ATTLIST biblStruct %a.global; default CDATA #IMPLIED>
<!ELEMENT analytic %om.RO; (title | %citation;)+>
<!ATTLIST analytic %a.global;>
<!ELEMENT monogr %om.RO; (title | %citation;)+>
<!ATTLIST monogr %a.global;>
<!ELEMENT series %om.RO; (title | %citation;)+>
<!ATTLIST series %a.global;>
<!ELEMENT imprint %om.RO; (pubPlace | publisher | date | biblScope)+>
<!ATTLIST imprint %a.global;>
<!ELEMENT biblScope %om.RO; (%phrase; | seg)*>
<!ATTLIST biblScope %a.global; type CDATA #IMPLIED>
<!ELEMENT encodingDesc %om.RR; (projectDesc | samplingDecl | editorialDecl | tagsDecl | refsDecl |
  classDecl | p)*>
<!ATTLIST encodingDesc %a.global;>
<!ELEMENT editorialDecl %om.RO; (correction | normalization | quotation | hyphenation |
  interpretation | segmentation | stdVals | p)+>
<!ATTLIST editorialDecl %a.global; default CDATA #IMPLIED>
<!ELEMENT projectDesc %om.RO; (p+)>
<!ATTLIST projectDesc %a.global; default CDATA #IMPLIED>
<!ELEMENT samplingDecl %om.RO; (p+)>
<!ATTLIST samplingDecl %a.global; default CDATA #IMPLIED>
<!ELEMENT refsDecl %om.RO; (p+)>
<!ATTLIST refsDecl %a.global; default CDATA #IMPLIED>
<!ELEMENT interpretation %om.RO; (p+)>
<!ATTLIST interpretation %a.global; default CDATA #IMPLIED>
<!ELEMENT segmentation %om.RO; (p+)>
<!ATTLIST segmentation %a.global; default CDATA #IMPLIED>
<!ELEMENT stdVals %om.RO; (p+)>
<!ATTLIST stdVals %a.global; default CDATA #IMPLIED>
<!ELEMENT correction %om.RO; (p+)>
<!ATTLIST correction %a.global; default CDATA #IMPLIED status CDATA #IMPLIED method CDATA #IMPLIED>
<!ELEMENT normalization %om.RO; (p+)>
<!ATTLIST normalization %a.global;
  default CDATA #IMPLIED
  source CDATA #IMPLIED
  method CDATA #IMPLIED>
<!ELEMENT quotation %om.RO; (p*)>
<!ATTLIST quotation %a.global; default CDATA #IMPLIED marks CDATA #IMPLIED form CDATA #IMPLIED>
<!ELEMENT hyphenation %om.RO; (p*)>
<!ATTLIST hyphenation %a.global; default CDATA #IMPLIED eol CDATA #IMPLIED>
<!ELEMENT tagsDecl %om.RO; (tagUsage*)>
<!ATTLIST tagsDecl %a.global;>
<!ELEMENT tagUsage %om.RO; (%phrase; | seg | %inter;)*>
<!ATTLIST tagUsage %a.global; gi CDATA #REQUIRED occurs CDATA #IMPLIED>
<!ELEMENT classDecl %om.RR; (taxonomy+)>
<!ATTLIST classDecl %a.global;>
<!ELEMENT taxonomy %om.RR; (bibl | category)+>
<!ATTLIST taxonomy %a.global;>
<!ELEMENT category %om.RR; (catDesc, category*)>
<!ATTLIST category %a.global;>
<!ELEMENT catDesc %om.RO; (%phrase; | seg)*>
<!ATTLIST catDesc %a.global;>
<!ELEMENT profileDesc %om.RR; (creation?, langUsage*, textClass*)>
<!ATTLIST profileDesc %a.global;>
<!ELEMENT creation %om.RO; (%phrase; | seg)*>
<!ATTLIST creation %a.global;>
<!ELEMENT langUsage %om.RO; (p | language)+>
<!ATTLIST langUsage %a.global; default CDATA #IMPLIED>
<!ELEMENT language %om.RO; (%phrase; | seg)*>
<!ATTLIST language %a.global; usage CDATA #IMPLIED wsd CDATA #IMPLIED>
<!ELEMENT textClass %om.RO; (classCode | catRef | keywords)*>
<!ATTLIST textClass %a.global; default CDATA #IMPLIED>
<!ELEMENT classCode %om.RR; (%phrase; | seg)*>
<!ATTLIST classCode %a.global; scheme CDATA #IMPLIED>
<!ELEMENT catRef %om.RO; EMPTY>
<!ATTLIST catRef %a.global; target CDATA #IMPLIED scheme CDATA #IMPLIED>
<!ELEMENT keywords %om.RO; (term+ | list)>
<!ATTLIST keywords %a.global; scheme CDATA #IMPLIED>
<!ELEMENT revisionDesc %om.RR; (list | change+)>
<!ATTLIST revisionDesc %a.global;>
<!ELEMENT change %om.RO; (date, respStmt+, item)>
<!ATTLIST change %a.global;>

<!-- The libraries of morphosyntactic descriptions -->

<!ELEMENT fLib %om.RR; (f*)>
<!ATTLIST fLib %a.global; type CDATA #IMPLIED>
<!ELEMENT fsLib %om.RR; (fs*)>
<!ATTLIST fsLib %a.global; type CDATA #IMPLIED>
<!ELEMENT fs %om.RR; (f*)>
<!ATTLIST fs %a.global; type CDATA #IMPLIED select CDATA #IMPLIED feats %links; #IMPLIED>
<!ELEMENT f %om.RO; (sym | fs)*>
<!ATTLIST f %a.global; name CDATA #REQUIRED select CDATA #IMPLIED>
<!ELEMENT sym %om.RO; EMPTY>
<!ATTLIST sym %a.global; value CDATA #REQUIRED>
