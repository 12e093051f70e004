<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hopfield-project">
    <comment>Hopfield Lab project</comment>
    <comment xml:lang="pl">Projekt Hopfield Lab</comment>
    <comment xml:lang="ru">Проект Hopfield Lab</comment>
    <sub-class-of type="application/json"/>
    <icon name="hopfield-lab"/>
    <glob pattern="*.hopfield"/>
  </mime-type>
</mime-info>
