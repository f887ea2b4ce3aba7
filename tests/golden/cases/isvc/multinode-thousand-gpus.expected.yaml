objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: x-predictor-predictor
    namespace: default
    labels:
      app: isvc.x-predictor-predictor
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: x-predictor
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.x-predictor-predictor
    template:
      metadata:
        name: x-predictor-predictor
        namespace: default
        labels:
          app: isvc.x-predictor-predictor
          component: predictor
          isvc.generation: '1'
          serving.kserve.io/inferenceservice: x-predictor
        annotations:
          internal.serving.kserve.io/logger: 'true'
          internal.serving.kserve.io/logger-mode: all
          internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
          serving.kserve.io/autoscalerClass: none
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/hf:1-gpu
          args:
          - --model_name=x-predictor
          env:
          - name: INFERENCE_SERVICE_NAME
            value: x-predictor
          - name: PIPELINE_PARALLEL_SIZE
            value: '1'
          - name: TENSOR_PARALLEL_SIZE
            value: '1000'
          - name: RAY_NODE_COUNT
            value: '1'
          - name: REQUEST_GPU_COUNT
            value: '1000'
          - name: MODEL_NAME
            value: x-predictor
          - name: MODEL_DIR
            value: /mnt/models
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
              nvidia.com/gpu: 1k
            requests:
              cpu: 500m
              memory: 1Gi
              nvidia.com/gpu: 1k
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
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: x-predictor-predictor-worker
    namespace: default
    labels:
      app: isvc.x-predictor-predictor-worker
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: x-predictor
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: isvc.x-predictor-predictor-worker
    template:
      metadata:
        name: x-predictor-predictor-worker
        namespace: default
        labels:
          app: isvc.x-predictor-predictor-worker
          component: predictor
          isvc.generation: '1'
          serving.kserve.io/inferenceservice: x-predictor
        annotations:
          internal.serving.kserve.io/logger: 'true'
          internal.serving.kserve.io/logger-mode: all
          internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
          serving.kserve.io/autoscalerClass: none
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: worker-container
          image: registry.example/hf:1-gpu
          command:
          - join
          args:
          - a
          env:
          - name: RAY_NODE_COUNT
            value: '1'
          - name: REQUEST_GPU_COUNT
            value: '0'
          - name: PIPELINE_PARALLEL_SIZE
            value: '1'
          - name: TENSOR_PARALLEL_SIZE
            value: '1000'
          - name: ISVC_NAME
            value: x-predictor
          - name: HEAD_SVC
            value: x-head-1
          - name: WORKER_SVC
            value: x-predictor-workers-1
          resources:
            limits:
              amd.com/gpu: '0'
              cpu: '1'
              memory: 1Gi
            requests:
              amd.com/gpu: '0'
              cpu: 500m
              memory: 1Gi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        nodeSelector:
          a: b
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 0%
        maxSurge: 100%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: x-predictor
    namespace: default
    annotations:
      modelFormat: huggingface
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: x-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: x-predictor-predictor
              port:
                number: 80
    - host: x-predictor-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: x-predictor-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: x-predictor-head-1
    namespace: default
    labels:
      app: isvc.x-predictor-predictor
      component: predictor
      isvc.generation: '1'
      multinode/role: head
      serving.kserve.io/inferenceservice: x-predictor
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      app: isvc.x-predictor-predictor
      isvc.generation: '1'
    clusterIP: None
    publishNotReadyAddresses: true
- kind: Service
  apiVersion: v1
  metadata:
    name: x-predictor-predictor
    namespace: default
    labels:
      app: isvc.x-predictor-predictor
      component: predictor
      isvc.generation: '1'
      serving.kserve.io/inferenceservice: x-predictor
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: x-predictor-predictor
      protocol: TCP
      port: 80
      targetPort: 9081
    selector:
      app: isvc.x-predictor-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: x-predictor-workers-1
    namespace: default
    labels:
      app: isvc.x-predictor-predictor
      component: predictor
      isvc.generation: '1'
      multinode/role: worker
      serving.kserve.io/inferenceservice: x-predictor
    annotations:
      internal.serving.kserve.io/logger: 'true'
      internal.serving.kserve.io/logger-mode: all
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
      serving.kserve.io/autoscalerClass: none
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      app: isvc.x-predictor-predictor-worker
      isvc.generation: '1'
    clusterIP: None
    publishNotReadyAddresses: true
injectedPodTemplates:
  x-predictor-predictor:
    metadata:
      annotations:
        internal.serving.kserve.io/logger: 'true'
        internal.serving.kserve.io/logger-mode: all
        internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
        serving.kserve.io/autoscalerClass: none
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.x-predictor-predictor
        component: predictor
        isvc.generation: '1'
        serving.kserve.io/inferenceservice: x-predictor
      name: x-predictor-predictor
      namespace: default
    spec:
      containers:
      - args:
        - --model_name=x-predictor
        env:
        - name: INFERENCE_SERVICE_NAME
          value: x-predictor
        - name: PIPELINE_PARALLEL_SIZE
          value: '1'
        - name: TENSOR_PARALLEL_SIZE
          value: '1000'
        - name: RAY_NODE_COUNT
          value: '1'
        - name: REQUEST_GPU_COUNT
          value: '1000'
        - name: MODEL_NAME
          value: x-predictor
        - name: MODEL_DIR
          value: /mnt/models
        image: registry.example/hf:1-gpu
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
            nvidia.com/gpu: 1k
          requests:
            cpu: 500m
            memory: 1Gi
            nvidia.com/gpu: 1k
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-pvc-source
          readOnly: true
          subPath: m
      - args:
        - --log-url
        - http://default-broker
        - --source-uri
        - x-predictor-predictor
        - --log-mode
        - all
        - --inference-service
        - x-predictor
        - --namespace
        - default
        - --endpoint
        - ''
        - --component
        - predictor
        - --logger-tls-skip-verify
        - 'false'
        - --component-port
        - '8080'
        env:
        - name: SERVING_READINESS_PROBE
          value: '{"tcpSocket":{"port":8080},"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3}'
        image: registry.example/agent:1
        name: agent
        ports:
        - containerPort: 9081
          name: agent-port
          protocol: TCP
        readinessProbe:
          httpGet:
            httpHeaders:
            - name: K-Network-Probe
              value: queue
            path: /
            port: 9081
            scheme: HTTP
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - name: kserve-pvc-source
        persistentVolumeClaim:
          claimName: w
  x-predictor-predictor-worker:
    metadata:
      annotations:
        internal.serving.kserve.io/logger: 'true'
        internal.serving.kserve.io/logger-mode: all
        internal.serving.kserve.io/storage-initializer-sourceuri: pvc://w/m
        serving.kserve.io/autoscalerClass: none
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
      labels:
        app: isvc.x-predictor-predictor-worker
        component: predictor
        isvc.generation: '1'
        serving.kserve.io/inferenceservice: x-predictor
      name: x-predictor-predictor-worker
      namespace: default
    spec:
      containers:
      - args:
        - a
        command:
        - join
        env:
        - name: RAY_NODE_COUNT
          value: '1'
        - name: REQUEST_GPU_COUNT
          value: '0'
        - name: PIPELINE_PARALLEL_SIZE
          value: '1'
        - name: TENSOR_PARALLEL_SIZE
          value: '1000'
        - name: ISVC_NAME
          value: x-predictor
        - name: HEAD_SVC
          value: x-head-1
        - name: WORKER_SVC
          value: x-predictor-workers-1
        image: registry.example/hf:1-gpu
        imagePullPolicy: IfNotPresent
        name: worker-container
        resources:
          limits:
            amd.com/gpu: '0'
            cpu: '1'
            memory: 1Gi
          requests:
            amd.com/gpu: '0'
            cpu: 500m
            memory: 1Gi
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-pvc-source
          readOnly: true
          subPath: m
      - args:
        - --log-url
        - http://default-broker
        - --source-uri
        - x-predictor-predictor-worker
        - --log-mode
        - all
        - --inference-service
        - x-predictor
        - --namespace
        - default
        - --endpoint
        - ''
        - --component
        - predictor
        - --logger-tls-skip-verify
        - 'false'
        - --component-port
        - '8080'
        image: registry.example/agent:1
        name: agent
        ports:
        - containerPort: 9081
          name: agent-port
          protocol: TCP
        readinessProbe:
          httpGet:
            httpHeaders:
            - name: K-Network-Probe
              value: queue
            path: /
            port: 9081
            scheme: HTTP
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
      dnsPolicy: ClusterFirst
      nodeSelector:
        a: b
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      volumes:
      - name: kserve-pvc-source
        persistentVolumeClaim:
          claimName: w
