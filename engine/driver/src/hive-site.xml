<?xml version="1.0" encoding="UTF-8"?>
<!-- Properties here override Hive's defaults. The hiveconf option and SET override these. -->
<configuration>
  <!--
  <property>
    <name>hive.cli.print.header</name>
    <value>true</value>
  </property>
  -->
</configuration>
