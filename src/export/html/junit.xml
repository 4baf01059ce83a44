<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{ safe::line(title) }}" {{ self::counts(suites)|safe }}>
{%- for suite in suites %}
    {%- let name = safe::line(&format!("{}.{}", suite.entrant.game, suite.entrant.name)) %}
    <testsuite name="{{ name }}" {{ self::counts(std::slice::from_ref(suite))|safe }}>
    {%- for (_, attempt) in suite.attempts %}
        <testcase name="{{ safe::line(attempt.maze) }}" classname="{{ name }}" time="{{ "{:.3}"|format(attempt.time_us as f64 / 1e6) }}">
            <properties>
                <property name="verdict" value="{{ attempt.verdict.name() }}"/>
            </properties>
        {%- if let Some(element) = self::element(attempt) %}
            <{{ element }} message="{{ safe::line(attempt.message) }}" type="{{ attempt.verdict.name() }}"/>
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

