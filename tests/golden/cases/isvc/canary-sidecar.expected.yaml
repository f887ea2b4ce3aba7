objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-nx-predictor
    namespace: default
    labels:
      app: isvc.demo-nx-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-nx-predictor
    template:
      metadata:
        name: demo-nx-predictor
        namespace: default
        labels:
          app: isvc.demo-nx-predictor
          component: predictor
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=demo
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        - name: side
          image: i
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.demo-predictor
    template:
      metadata:
        name: demo-predictor
        namespace: default
        labels:
          app: isvc.demo-predictor
          component: predictor
          serving.kserve.io/inferenceservice: demo
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=demo
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: demo
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-nx-predictor
    namespace: default
    labels:
      app: isvc.demo-nx-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-nx-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: demo-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: demo
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: demo-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
    - host: demo-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: demo-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-nx-predictor
    namespace: default
    labels:
      app: isvc.demo-nx-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: demo-nx-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.demo-nx-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: demo-predictor
    namespace: default
    labels:
      app: isvc.demo-predictor
      component: predictor
      serving.kserve.io/inferenceservice: demo
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: demo-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.demo-predictor
injectedPodTemplates:
  demo-nx-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-nx-predictor
        component: predictor
        serving.kserve.io/inferenceservice: demo
      name: demo-nx-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=demo
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      - env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: i
        imagePullPolicy: IfNotPresent
        name: side
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - gs://b/m
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
  demo-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://b/m
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.demo-predictor
        component: predictor
        serving.kserve.io/inferenceservice: demo
      name: demo-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=demo
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: demo
        image: registry.example/classic:1
        imagePullPolicy: IfNotPresent
        name: kserve-container
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      dnsPolicy: ClusterFirst
      initContainers:
      - args:
        - gs://b/m
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
