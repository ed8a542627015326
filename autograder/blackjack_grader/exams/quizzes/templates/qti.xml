{% from "question.html" import body, prose %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(html) %}
<material><mattext texttype="text/html">{{ html|forceescape }}</mattext></material>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ quiz }}" title="{{ name }}">
    <qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
    <section ident="root_section">
      {% for pool in pools %}
      {% set number = loop.index %}
      <section ident="{{ quiz }}_{{ number }}" title="Question {{ number }}">
        <selection_ordering>
          <selection>
            <selection_number>1</selection_number>
            <selection_extension><points_per_item>1</points_per_item></selection_extension>
          </selection>
        </selection_ordering>
        {% for question in pool %}
        <item ident="{{ quiz }}_{{ number }}_{{ loop.index }}" title="Question {{ number }}, version {{ loop.index }}">
          <itemmetadata>
            <qtimetadata>
              {{ field("question_type", "multiple_choice_question") }}
              {{ field("points_possible", 1) }}
            </qtimetadata>
          </itemmetadata>
          <presentation>
            {{ material("<div>%s</div>"|safe|format(body(question))) }}
            <response_lid ident="response1" rcardinality="Single">
              <render_choice>
                {% for choice in question.choices %}
                <response_label ident="{{ 1001 + loop.index0 }}">{{ material(prose(choice)) }}</response_label>
                {% endfor %}
              </render_choice>
            </response_lid>
          </presentation>
          <resprocessing>
            <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
            <respcondition continue="Yes">
              <conditionvar><other/></conditionvar>
              <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
            </respcondition>
            <respcondition continue="No">
              <conditionvar><varequal respident="response1">{{ 1001 + question.right }}</varequal></conditionvar>
              <setvar action="Set" varname="SCORE">100</setvar>
            </respcondition>
          </resprocessing>
          <itemfeedback ident="general_fb"><flow_mat>{{ material(prose(question.worked)) }}</flow_mat></itemfeedback>
        </item>
        {% endfor %}
      </section>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
