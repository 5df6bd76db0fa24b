<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <item><name>Bog Boots</name><ac>1</ac></item>
  <monster>
    <name>Bog Lurker</name>
    <size>L</size>
    <type>monstrosity</type>
    <ac>14 (natural armor)</ac>
    <hp>45 (6d10+12)</hp>
    <speed>20 ft., swim 40 ft.</speed>
    <str>16</str><dex>12</dex><con>14</con><int>6</int><wis>11</wis><cha>5</cha>
    <save>Con +4</save>
    <skill>Stealth +3</skill>
    <resist>cold; bludgeoning, piercing, and slashing from nonmagical attacks</resist>
    <conditionImmune>prone</conditionImmune>
    <cr>3</cr>
    <trait>
      <name>Murky</name>
      <text>It is hard to see in muddy water.</text>
    </trait>
    <action>
      <name>Multiattack</name>
      <text>The lurker makes two attacks: one with its bite and one with its tail.</text>
    </action>
    <action>
      <name>Bite</name>
      <text>Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage plus 3 (1d6) acid damage.</text>
    </action>
    <action>
      <name>Tail</name>
      <text>Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 1 (1d4 - 1) bludgeoning damage.</text>
    </action>
    <action>
      <name>Mud Spray</name>
      <text>Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking 14 (4d6) acid damage on a failed save, or half as much damage on a successful one.</text>
      <recharge>D5</recharge>
    </action>
    <legendary>
      <name>Lash (Costs 2 Actions)</name>
      <text>The lurker makes a tail attack.</text>
    </legendary>
  </monster>
</compendium>
