<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{ safe::line(title) }}" {{ self::counts(suites)|safe }}>
{%- for suite in suites %}
    {%- let name = safe::line(&format!("{}.{}", suite.entrant.game, suite.entrant.name)) %}
    {%- let counts = self::counts(std::slice::from_ref(suite)) %}
    <testsuite name="{{ name }}" {{ counts|safe }} skipped="0">
        <properties>
        {%- for (maze, attempt) in suite.attempts %}
            <property name="{{ safe::line(&maze.label()) }}" value="{{ attempt.verdict.name() }}"/>
        {%- endfor %}
        </properties>
    {%- for (maze, attempt) in suite.attempts %}
        {%- let seconds = "{:.3}"|format(attempt.time_us as f64 / 1e6) %}
        <testcase name="{{ safe::line(&maze.label()) }}" classname="{{ name }}" time="{{ seconds }}">
        {%- if let Some(element) = self::element(suite, maze, attempt) %}
            {%- let message = safe::line(&suite.why(maze, attempt)) %}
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

