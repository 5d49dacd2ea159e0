global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: gps
    dns_sd_configs:
      - names: [gateway, players, directory, duplicate, scoreboard, house, robots, archive, hill, web]
        type: A
        port: 9728
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: role
