<?xml version="1.0" encoding="UTF-8"?>
<team>
  <name>Hérons Gris</name><race>Human</race><coach>Example coach</coach>
  <rerolls>2</rerolls><fanfactor>9</fanfactor><apothecary>true</apothecary><treasury>80000</treasury>
  <players>
    <player number="3">
      <name>Zoë</name><position>Catcher</position><ma>7</ma><st>2</st><ag>4</ag><av>7</av>
      <skills><skill>Réception</skill><skill>Esquive</skill><skill>Tacle Pongeant</skill></skills>
      <spp>18</spp><nigglings>1</nigglings><injured>true</injured><value>130000</value>
    </player>
    <player number="9">
      <name>Brute</name><position>Blitzer</position><ma>7</ma><st>3</st><ag>3</ag><av>8</av>
      <skills><skill>Block</skill><skill>Piling On</skill></skills>
      <spp>7</spp><nigglings>0</nigglings><injured>false</injured><value>110000</value>
    </player>
  </players>
</team>
