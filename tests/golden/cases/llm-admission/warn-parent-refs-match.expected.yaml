objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: chat-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: chat
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: chat
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: chat-kserve-self-signed-certs
        - name: kserve-provision-location
          emptyDir: {}
        initContainers:
        - name: storage-initializer
          image: registry.example/download:1
          args:
          - hf://example-org/tiny
          - /mnt/models
          env:
          - name: HF_HUB_ENABLE_HF_TRANSFER
            value: '1'
          - name: HF_XET_HIGH_PERFORMANCE
            value: '1'
          - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
            value: '8'
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 100m
              memory: 100Mi
          volumeMounts:
          - name: kserve-provision-location
            mountPath: /mnt/models
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name chat --port 8000 --drain 45 '
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-provision-location
            readOnly: true
            mountPath: /mnt/models
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
    strategy: {}
- kind: HTTPRoute
  apiVersion: gateway.networking.k8s.io/v1
  metadata:
    name: chat-kserve-route
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-router
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: mesh
      name: inner
      sectionName: http
    rules:
    - matches:
      - path:
          type: PathPrefix
          value: /
      backendRefs:
      - group: ''
        kind: Service
        name: engine
        port: 8000
        weight: 1
- kind: Service
  apiVersion: v1
  metadata:
    name: chat-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP
