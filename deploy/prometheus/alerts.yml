groups:
  - name: gps
    rules:
      # A container that has stopped leaves the DNS, so it has no `up` at all.
      - alert: RoleDown
        expr: count by (role) (last_over_time(up[1d])) unless count by (role) (up == 1)
        for: 1m
        annotations:
          summary: No replica of {{ $labels.role }} answers.
      - alert: DatabaseUnreachable
        expr: gps_database_up == 0
        for: 1m
        annotations:
          summary: A replica of {{ $labels.role }} cannot reach Postgres.
      - alert: RequestsFailing
        expr: >
          sum(rate(gps_requests_total{role="gateway", outcome="failed"}[5m]))
          / sum(rate(gps_requests_total{role="gateway"}[5m])) > 0.02
        for: 5m
        annotations:
          summary: More than 2% of requests fail.
      - alert: RequestsSlow
        expr: >
          histogram_quantile(0.95,
            sum by (le) (rate(gps_request_seconds_bucket{role="gateway"}[5m]))) > 1
        for: 10m
        annotations:
          summary: More than 5% of requests take over a second.
      - alert: JobFailing
        expr: rate(gps_job_failures_total[2m]) > 0
        for: 5m
        annotations:
          summary: The job "{{ $labels.task }}" keeps failing in {{ $labels.role }}.
      - alert: BackupOverdue
        expr: gps_backup_overdue == 1
        for: 15m
        annotations:
          summary: A scheduled backup keeps failing. The log has the cause.
      - alert: RatingFailing
        expr: rate(gps_rating_fits_total{outcome="failed"}[2m]) > 0
        for: 5m
        annotations:
          summary: A rating cannot be fitted, so its last figures stand. The log has the cause.
      - alert: RobotsSlow
        expr: >
          histogram_quantile(0.95,
            sum by (le) (rate(gps_robot_queue_wait_seconds_bucket{priority="seat"}[5m]))) > 5
        for: 10m
        annotations:
          summary: More than 5% of robots' moves wait over five seconds for a thread.
