<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{ safe::line(title) }}" {{ self::counts(suites)|safe }}>
{%- for suite in suites %}
    {%- let name = safe::line(&format!("{}.{}", suite.entrant.game, suite.entrant.name)) %}
    {%- let counts = self::counts(std::slice::from_ref(suite)) %}
    <testsuite name="{{ name }}" {{ counts|safe }} skipped="0">
        <properties>
        {%- for (_, attempt) in suite.attempts %}
            <property name="{{ safe::line(attempt.maze) }}" value="{{ attempt.verdict.name() }}"/>
        {%- endfor %}
        </properties>
    {%- for (_, attempt) in suite.attempts %}
        {%- let maze = safe::line(attempt.maze) %}
        {%- let seconds = "{:.3}"|format(attempt.time_us as f64 / 1e6) %}
        <testcase name="{{ maze }}" classname="{{ name }}" time="{{ seconds }}">
        {%- if let Some(element) = self::element(attempt) %}
            {%- let message = safe::line(attempt.message) %}
            <{{ element }} message="{{ message }}" type="{{ attempt.verdict.name() }}"/>
            {%- if !attempt.output.is_empty() %}
            <system-out>{{ safe::block(attempt.output) }}</system-out>
            {%- endif %}
            {%- if !attempt.errors.is_empty() %}
            <system-err>{{ safe::block(attempt.errors) }}</system-err>
            {%- endif %}
        {%- endif %}
        </testcase>
    {%- endfor %}
    </testsuite>
{%- endfor %}
</testsuites>

