{% from "question.html" import body, prose %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  {% for pool in pools %}
  {% set number = "%02d"|format(loop.index) %}
  <question type="category">
    <category><text>$course$/top/{{ name }}/Question {{ number }}</text></category>
  </question>
  {% for question in pool %}
  <question type="multichoice">
    <name><text>{{ number }}.{{ "%02d"|format(loop.index) }} {{ question.title|replace("`", "") }}</text></name>
    <questiontext format="html">
      <text>{{ body(question, "@@PLUGINFILE@@/")|forceescape }}</text>
      {% if question.picture %}
      <file name="{{ question|picture_name }}" path="/" encoding="base64">{{ question.picture }}</file>
      {% endif %}
    </questiontext>
    <generalfeedback format="html"><text>{{ prose(question.worked)|forceescape }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {% for choice in question.choices %}
    <answer fraction="{{ 100 if loop.index0 == question.right else 0 }}" format="html">
      <text>{{ prose(choice)|forceescape }}</text>
    </answer>
    {% endfor %}
  </question>
  {% endfor %}
  {% endfor %}
</quiz>
