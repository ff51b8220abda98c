<?xml version="1.0" encoding="UTF-8"?>
<team id="1">
  <coach>Example coach</coach><name>Night Herons</name><rosterId>1</rosterId>
  <reRolls>3</reRolls><dedicatedFans>2</dedicatedFans><apothecaries>1</apothecaries><treasury>30000</treasury>
  <player status="Active" nr="1">
    <name>First</name><position>Witch Elf</position><playerStatistics currentSpps="5"/>
    <skillList><skill>+AG</skill><skill>Side Step</skill></skillList>
    <injuryList><injury>Seriously Hurt (MNG)</injury><injury>Smashed Knee (-MA)</injury></injuryList>
  </player>
  <player status="Active" nr="2">
    <name>Second</name><position>Runner</position><playerStatistics currentSpps="0"/><skillList/>
    <injuryList><injury recovering="true">Serious Injury (NI)</injury></injuryList>
  </player>
</team>
