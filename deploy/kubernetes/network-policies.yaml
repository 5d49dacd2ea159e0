# Pods reach each other, the DNS and Postgres, and nothing reaches them but what the next policies allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: inside}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {}}]
      ports: [{port: api}]
    - from:
        - namespaceSelector:
            matchLabels: {gps-metrics: "true"}
      ports: [{port: metrics}]
  egress:
    - to: [{podSelector: {}}]
      ports: [{port: api}]
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 5432}
        - {port: 6432}
---
# The front believes X-Forwarded-For, so only the proxy may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: proxy}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: front}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {gps-proxy: "true"}
      ports: [{port: api}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: mail}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: core}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 25}, {port: 465}, {port: 587}]
