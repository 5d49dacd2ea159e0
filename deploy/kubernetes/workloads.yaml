# Four groups of roles, so that eight pods need only 160 connections to Postgres. pod.yaml has the rest.
apiVersion: apps/v1
kind: Deployment
metadata: {name: front}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: front}
  template:
    metadata:
      labels: {app.kubernetes.io/component: front}
    spec:
      containers:
        - name: server
          env:
            - {name: GPS_ROLES, value: "gateway,web"}
          resources:
            requests: {cpu: 200m, memory: 128Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: core}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: core}
  template:
    metadata:
      labels: {app.kubernetes.io/component: core}
    spec:
      containers:
        - name: server
          env:
            - {name: GPS_ROLES, value: "players,directory,duplicate,scoreboard,archive,hill"}
          resources:
            requests: {cpu: 300m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: house}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: house}
  template:
    metadata:
      labels: {app.kubernetes.io/component: house}
    spec:
      containers:
        - name: server
          env:
            - {name: GPS_ROLES, value: "house"}
          resources:
            requests: {cpu: 300m, memory: 128Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: robots}
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: robots}
  template:
    metadata:
      labels: {app.kubernetes.io/component: robots}
    spec:
      containers:
        - name: server
          env:
            - {name: GPS_ROLES, value: "robots"}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
